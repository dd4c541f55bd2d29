package org.starwright.source.spool;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Values that are whole numbers to Parquet, as {@link PlainForm} gives them. */
final class NumberChunk extends Chunk {
    /** Values in a range this much smaller than their number are written as places in that range, in fewer bytes. */
    private static final int VALUES_PER_ENTRY = 8;

    private static final int LEAST_VALUES_ENCODED = 2000;

    private static final long WIDEST_RANGE_ENCODED = 1L << 56;

    private final String name;
    private final SqlType type;
    private long[] values = new long[16];

    NumberChunk(String name, SqlType type) {
        this.name = name;
        this.type = type.is(SqlType.Kind.DECIMAL)
                ? SqlType.decimal(SqlType.FAST_DIGITS, type.scale())
                : type.isMoment() ? type : SqlType.INTEGER;
    }

    @Override
    Column column() {
        return new Column(name, type);
    }

    void add(int row, long value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, 2 * count);
        }
        values[count] = value;
        filled(row);
    }

    @Override
    SchemaElement schema() {
        SchemaElement column = new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setType(Type.INT64);
        return switch (type.kind()) {
            case DECIMAL ->
                column.setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(type.size())
                        .setScale(type.scale());
            case DATE -> column.setType(Type.INT32).setConverted_type(ConvertedType.DATE);
            case TIMESTAMP ->
                column.setLogicalType(
                        LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))));
            default -> column;
        };
    }

    @Override
    void writeValues(Pages.OfColumn pages, Statistics statistics) throws IOException {
        int width = type.is(SqlType.Kind.DATE) ? Integer.BYTES : Long.BYTES;
        LongSummaryStatistics range = range(values, count);
        long least = range.getMin();
        if (count > 0) {
            // With the range the engine passes over stored rows that cannot match.
            statistics.setMin_value(bytes(least, width)).setMax_value(bytes(range.getMax(), width));
        }
        if (count < LEAST_VALUES_ENCODED || range.getMax() - least > WIDEST_RANGE_ENCODED) {
            pages.writePlain(count * width, page -> put(page, values, count, width));
        } else if (range.getMax() - least >= count / VALUES_PER_ENTRY) {
            pages.writeDifferences(values, count);
        } else {
            long[] entries = LongStream.rangeClosed(least, range.getMax()).toArray();
            pages.writeByDictionary(
                    entries.length,
                    entries.length * width,
                    page -> put(page, entries, entries.length, width),
                    above(least),
                    count);
        }
    }

    private static LongSummaryStatistics range(long[] values, int count) {
        LongSummaryStatistics range = new LongSummaryStatistics();
        for (int index = 0; index < count; index++) {
            range.accept(values[index]);
        }
        return range;
    }

    private int[] above(long least) {
        int[] numbers = new int[count];
        for (int index = 0; index < count; index++) {
            numbers[index] = (int) (values[index] - least);
        }
        return numbers;
    }

    private static void put(ByteBuffer page, long[] values, int count, int width) {
        if (width == Long.BYTES) {
            page.asLongBuffer().put(values, 0, count);
            page.position(page.position() + count * width);
        } else {
            Arrays.stream(values, 0, count).forEach(value -> page.putInt((int) value));
        }
    }

    private static byte[] bytes(long value, int width) {
        return Arrays.copyOf(
                ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(value)
                        .array(),
                width);
    }
}
