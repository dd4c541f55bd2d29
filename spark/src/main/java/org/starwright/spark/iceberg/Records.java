package org.starwright.spark.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Reads and writes rows on the driver, where a Spark job would cost more than the work. A time of day is stored as text. */
public final class Records {
    private static final String TIME_OF_DAY = "A time of day.";

    private Records() {}

    /** The columns as files hold them. */
    public static List<Column> stored(List<Column> columns) {
        return columns.stream()
                .map(column -> column.type().is(SqlType.Kind.TIME) ? new Column(column.name(), SqlType.TEXT) : column)
                .toList();
    }

    static Schema schema(List<Column> columns) {
        List<NestedField> fields = new ArrayList<>();
        for (Column column : columns) {
            boolean isTime = column.type().is(SqlType.Kind.TIME);
            fields.add(NestedField.optional(
                    fields.size() + 1,
                    column.name(),
                    SparkSchemaUtil.convert(Types.of(isTime ? SqlType.TEXT : column.type())),
                    isTime ? TIME_OF_DAY : null));
        }
        return new Schema(fields);
    }

    static List<Column> columns(Schema schema) {
        return schema.columns().stream()
                .map(field -> new Column(
                        field.name(),
                        TIME_OF_DAY.equals(field.doc())
                                ? SqlType.TIME
                                : Types.of(SparkSchemaUtil.convert(field.type()))))
                .toList();
    }

    static List<InternalRow> read(Table table, Snapshot snapshot) {
        List<Column> columns = columns(table.schema());
        List<InternalRow> rows = new ArrayList<>();
        try (CloseableIterable<Record> records =
                IcebergGenerics.read(table).useSnapshot(snapshot.snapshotId()).build()) {
            for (Record record : records) {
                List<@Nullable Object> values = new ArrayList<>();
                for (Column column : columns) {
                    Object value = record.get(values.size());
                    values.add(
                            value != null && column.type().is(SqlType.Kind.TIME)
                                    ? LocalTime.parse(value.toString())
                                    : value);
                }
                rows.add(Types.write(new Row(values), columns));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    /** Writes a data file for each partition of the rows. The table does not have them yet. */
    static List<DataFile> write(Table table, List<InternalRow> rows) {
        List<DataType> types = columns(table.schema()).stream()
                .map(column -> Types.of(column.type()))
                .toList();
        Record blank = GenericRecord.create(table.schema());
        InternalRecordWrapper wrapper = new InternalRecordWrapper(table.schema().asStruct());
        PartitionKey partition = new PartitionKey(table.spec(), table.schema());
        Map<PartitionKey, List<Record>> partitions = new LinkedHashMap<>();
        for (InternalRow values : rows) {
            Row row = Types.read(values, types);
            Record record = blank.copy();
            for (int index = 0; index < types.size(); index++) {
                record.set(index, row.get(index) instanceof LocalTime ? row.text(index) : row.get(index));
            }
            partition.partition(wrapper.wrap(record));
            partitions
                    .computeIfAbsent(partition.copy(), absent -> new ArrayList<>())
                    .add(record);
        }
        return partitions.entrySet().stream()
                .map(own -> write(table, own.getKey(), own.getValue()))
                .toList();
    }

    private static DataFile write(Table table, PartitionKey partition, List<Record> records) {
        OutputFile file =
                table.io().newOutputFile(table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet"));
        try {
            DataWriter<Record> writer = Parquet.writeData(file)
                    .forTable(table)
                    .withPartition(partition)
                    .createWriterFunc(GenericParquetWriter::create)
                    .build();
            try (writer) {
                writer.write(records);
            }
            return writer.toDataFile();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
