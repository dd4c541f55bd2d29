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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** A Parquet file to which several threads add row groups. Only its footer tells their order. */
final class ParquetFile implements Closeable {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

    private final FileChannel file;
    private final AtomicLong size = new AtomicLong();

    ParquetFile(Path path) throws IOException {
        this.file = FileChannel.open(path, StandardOpenOption.WRITE);
        append(ByteBuffer.wrap(MAGIC));
    }

    /** Returns where the bytes start. */
    long append(ByteBuffer bytes) throws IOException {
        long start = size.getAndAdd(bytes.remaining());
        for (long at = start; bytes.hasRemaining(); ) {
            at += file.write(bytes, at);
        }
        return start;
    }

    /** Ends the file, which then has these row groups, and of their columns just these. */
    void finish(List<SchemaElement> columns, List<List<ColumnMetaData>> groups) throws IOException {
        Set<String> shown = columns.stream().map(SchemaElement::getName).collect(Collectors.toSet());
        List<SchemaElement> schema =
                new ArrayList<>(List.of(new SchemaElement("spool").setNum_children(columns.size())));
        schema.addAll(columns);
        List<RowGroup> rowGroups = groups.stream()
                .map(group -> rowGroup(group.stream()
                        .filter(chunk ->
                                shown.contains(chunk.getPath_in_schema().get(0)))
                        .toList()))
                .toList();
        long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, rowGroups).setCreated_by("starwright version 1"), footer);
        append(ByteBuffer.allocate(footer.size() + Integer.BYTES + MAGIC.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(footer.toByteArray())
                .putInt(footer.size())
                .put(MAGIC)
                .flip());
    }

    private static RowGroup rowGroup(List<ColumnMetaData> chunks) {
        return new RowGroup(
                chunks.stream()
                        .map(chunk -> new ColumnChunk(0).setMeta_data(chunk))
                        .toList(),
                chunks.stream()
                        .mapToLong(ColumnMetaData::getTotal_uncompressed_size)
                        .sum(),
                chunks.get(0).getNum_values());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
