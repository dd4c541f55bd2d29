package org.starwright.source.spool;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.starwright.source.part.LittleEndian;

/** Writes one Parquet file's pages and its footer. Nothing is compressed, since the file is read at once. */
final class Pages implements Closeable {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    /** More than the run headers and padding of a page take. */
    private static final int SLACK_BYTES = 64;

    private final FileChannel file;
    private ByteBuffer page = ByteBuffer.allocate(0);
    private long position;

    Pages(Path path) throws IOException {
        this.file = FileChannel.open(path, StandardOpenOption.WRITE);
        write(ByteBuffer.wrap(MAGIC));
    }

    /** Puts values in Parquet's plain encoding. */
    interface Values {
        void putIn(ByteBuffer page);
    }

    /** The pages of one column in one row group. */
    final class Column {
        private final ColumnMetaData chunk;
        private final long start = position;
        private final int rows;
        private final BitSet absent;

        Column(SchemaElement schema, int rows, BitSet absent) {
            this.rows = rows;
            this.absent = absent;
            this.chunk = new ColumnMetaData()
                    .setType(schema.getType())
                    .setPath_in_schema(List.of(schema.getName()))
                    .setCodec(CompressionCodec.UNCOMPRESSED)
                    .setNum_values(rows);
        }

        void writePlain(int bytes, Values values) throws IOException {
            startData(bytes);
            values.putIn(page);
            finishData(Encoding.PLAIN);
        }

        /** Writes a dictionary of these entries, and then the first {@code count} numbers of entries. */
        void writeByDictionary(int entries, int bytes, Values values, int[] numbers, int count) throws IOException {
            chunk.setDictionary_page_offset(position);
            values.putIn(emptyPage(bytes));
            write(header(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN)));
            int width = entries <= 1 << Byte.SIZE ? 1 : entries <= 1 << Short.SIZE ? 2 : 3;
            startData(count * width);
            page.put((byte) (width * Byte.SIZE));
            int padded = startPackedRun(count);
            page.put(packed(numbers, count, width), 0, padded * width);
            finishData(Encoding.RLE_DICTIONARY);
        }

        /** A page starts by saying which rows have a value. */
        private void startData(int valueBytes) {
            emptyPage(rows / Byte.SIZE + valueBytes).position(Integer.BYTES);
            if (absent.isEmpty() || absent.nextClearBit(0) == rows) {
                putVariable(rows << 1).put((byte) (absent.isEmpty() ? 1 : 0));
            } else {
                absent.flip(0, rows);
                int padded = startPackedRun(rows);
                page.put(Arrays.copyOf(absent.toByteArray(), padded / Byte.SIZE));
            }
            page.putInt(0, page.position() - Integer.BYTES);
        }

        private void finishData(Encoding encoding) throws IOException {
            chunk.setData_page_offset(position)
                    .setEncodings(Stream.of(Encoding.PLAIN, Encoding.RLE, encoding)
                            .distinct()
                            .toList());
            write(header(PageType.DATA_PAGE)
                    .setData_page_header(new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE)));
        }

        ColumnMetaData written() {
            return chunk.setTotal_compressed_size(position - start).setTotal_uncompressed_size(position - start);
        }
    }

    private static byte[] packed(int[] numbers, int count, int width) {
        byte[] bytes = new byte[count * width + SLACK_BYTES];
        for (int index = 0; index < count; index++) {
            LittleEndian.putInt(bytes, index * width, numbers[index]);
        }
        return bytes;
    }

    private ByteBuffer emptyPage(int bytes) {
        if (page.capacity() < bytes + SLACK_BYTES) {
            page = ByteBuffer.allocateDirect(bytes + bytes / 2 + SLACK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        }
        return page.clear();
    }

    /** Announces bit-packed values, which come in eights, and returns how many must follow. */
    private int startPackedRun(int values) {
        int eights = (values + 7) / 8;
        putVariable(eights << 1 | 1);
        return eights * 8;
    }

    private ByteBuffer putVariable(int number) {
        int rest = number;
        for (; rest > 0x7f; rest >>>= 7) {
            page.put((byte) (rest | 0x80));
        }
        return page.put((byte) rest);
    }

    private PageHeader header(PageType type) {
        return new PageHeader(type, page.position(), page.position());
    }

    private void write(PageHeader header) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writePageHeader(header, bytes);
        write(ByteBuffer.wrap(bytes.toByteArray()));
        write(page.flip());
    }

    void writeFooter(FileMetaData footer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, bytes);
        write(emptyPage(bytes.size())
                .put(bytes.toByteArray())
                .putInt(bytes.size())
                .put(MAGIC)
                .flip());
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            position += file.write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
