package org.starwright.source.spool;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.starwright.source.part.LittleEndian;

/** The pages of one Parquet row group at a time. Nothing is compressed, since the file is read at once. */
final class Pages {
    private final List<ColumnMetaData> chunks = new ArrayList<>();
    private ByteBuffer group = ByteBuffer.allocate(0);
    private final Differences differences = new Differences();
    private byte[] packed = {};

    /** Puts values in Parquet's plain encoding. */
    interface Values {
        void putIn(ByteBuffer page);
    }

    /** The pages of one column. */
    final class OfColumn {
        private final ColumnMetaData chunk;
        private final int start = group.position();
        private final int rows;
        private final BitSet absent;

        OfColumn(SchemaElement schema, int rows, BitSet absent, Statistics statistics) {
            this.rows = rows;
            this.absent = absent;
            this.chunk = new ColumnMetaData()
                    .setType(schema.getType())
                    .setPath_in_schema(List.of(schema.getName()))
                    .setCodec(CompressionCodec.UNCOMPRESSED)
                    .setNum_values(rows)
                    .setStatistics(statistics);
        }

        void writePlain(int bytes, Values values) throws IOException {
            writeData(Encoding.PLAIN, bytes, values);
        }

        void writeDifferences(long[] values, int count) throws IOException {
            ByteBuffer encoded = differences.of(values, count);
            writeData(Encoding.DELTA_BINARY_PACKED, encoded.remaining(), page -> page.put(encoded));
        }

        /** Writes a dictionary of these entries, and then the first {@code count} numbers of entries. */
        void writeByDictionary(int entries, int bytes, Values values, int[] numbers, int count) throws IOException {
            chunk.setDictionary_page_offset(start);
            startPage(new PageHeader(PageType.DICTIONARY_PAGE, bytes, bytes)
                    .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN)));
            values.putIn(group);
            int width = entries <= 1 << Byte.SIZE ? 1 : entries <= 1 << Short.SIZE ? 2 : 3;
            byte[] run = packedRun(count);
            int length = eights(count) * 8 * width;
            pack(numbers, count, width);
            writeData(
                    Encoding.RLE_DICTIONARY,
                    1 + run.length + length,
                    page -> page.put((byte) (width * Byte.SIZE)).put(run).put(packed, 0, length));
        }

        /** A page starts by saying which rows have a value. */
        private void writeData(Encoding encoding, int valueBytes, Values values) throws IOException {
            boolean alike = absent.isEmpty() || absent.nextClearBit(0) == rows;
            absent.flip(0, rows);
            byte[] run = alike ? variable(2L * rows) : packedRun(rows);
            byte[] present = alike
                    ? new byte[] {(byte) (absent.get(0) ? 1 : 0)}
                    : Arrays.copyOf(absent.toByteArray(), eights(rows));
            int size = Integer.BYTES + run.length + present.length + valueBytes;
            chunk.setData_page_offset(group.position())
                    .setEncodings(
                            encoding != Encoding.RLE_DICTIONARY
                                    ? List.of(encoding, Encoding.RLE)
                                    : List.of(Encoding.PLAIN, Encoding.RLE, encoding));
            startPage(new PageHeader(PageType.DATA_PAGE, size, size)
                    .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE)));
            values.putIn(group.putInt(run.length + present.length).put(run).put(present));
            chunks.add(chunk.setTotal_compressed_size(group.position() - start)
                    .setTotal_uncompressed_size(group.position() - start));
        }
    }

    /** Adds the row group to the file, and starts another. */
    List<ColumnMetaData> writeTo(ParquetFile file) throws IOException {
        long start = file.append(group.flip());
        List<ColumnMetaData> written = List.copyOf(chunks);
        for (ColumnMetaData chunk : written) {
            chunk.setData_page_offset(start + chunk.getData_page_offset());
            if (chunk.isSetDictionary_page_offset()) {
                chunk.setDictionary_page_offset(start + chunk.getDictionary_page_offset());
            }
        }
        chunks.clear();
        group.clear();
        return written;
    }

    private void startPage(PageHeader header) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writePageHeader(header, bytes);
        int end = group.position() + bytes.size() + header.getCompressed_page_size();
        if (end > group.capacity()) {
            group = ByteBuffer.allocateDirect(2 * end)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(group.flip());
        }
        group.put(bytes.toByteArray());
    }

    private void pack(int[] numbers, int count, int width) {
        int room = (count + 2 * Long.BYTES) * width;
        packed = packed.length < room ? new byte[room] : packed;
        for (int index = 0; index < count; index++) {
            LittleEndian.putInt(packed, index * width, numbers[index]);
        }
        Arrays.fill(packed, count * width, room, (byte) 0);
    }

    private static int eights(int values) {
        return (values + 7) / 8;
    }

    /** Announces bit-packed values, which come in eights. */
    private static byte[] packedRun(int values) {
        return variable(2L * eights(values) + 1);
    }

    /** A number of 0 or more, seven bits to a byte. */
    static byte[] variable(long number) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        long rest = number;
        for (; rest > 0x7f; rest >>>= 7) {
            bytes.write((int) rest | 0x80);
        }
        bytes.write((int) rest);
        return bytes.toByteArray();
    }
}
