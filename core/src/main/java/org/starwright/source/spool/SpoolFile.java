package org.starwright.source.spool;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.starwright.engine.FileScans;
import org.starwright.source.part.Block;
import org.starwright.sql.SqlType;

/** One thread's share of a spool. */
final class SpoolFile implements Closeable {
    static final String PART = "part";

    /** DuckDB stores rows in groups of this size, and takes a whole one without copying it again. */
    private static final int GROUP_ROWS = 122_880;

    private static final int MOST_GROUP_BYTES = 24 << 20;

    private final Path path;
    private final Pages pages;
    private final List<ColumnFiller> fillers;
    private final boolean severalParts;
    private final NumberChunk partNumbers = new NumberChunk(PART, SqlType.INTEGER);
    private final Block block = new Block();
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<List<ColumnMetaData>> groups = new ArrayList<>();
    private int part;
    private int rows;
    private long groupBytes;
    private long size;

    SpoolFile(Path path, List<SpoolColumn> columns, boolean severalParts) throws IOException {
        this.path = path;
        this.pages = new Pages(path);
        this.severalParts = severalParts;
        this.fillers = IntStream.range(0, columns.size())
                .mapToObj(index -> new ColumnFiller(index, columns.get(index)))
                .toList();
        fillers.forEach(filler -> chunks.addAll(filler.chunks()));
        chunks.add(partNumbers);
    }

    /** Tells which of the part's columns are wanted. */
    boolean[] startPart(int index, List<String> partColumns) {
        part = index;
        boolean[] wanted = new boolean[partColumns.size()];
        fillers.stream()
                .mapToInt(filler -> filler.startPart(index, partColumns))
                .filter(place -> place >= 0)
                .forEach(place -> wanted[place] = true);
        return wanted;
    }

    /** The one block that this file's thread fills, again and again. */
    Block block() {
        return block;
    }

    /** The most rows that the next block may have. */
    int room() {
        return GROUP_ROWS - rows;
    }

    void writeBlock() throws IOException {
        for (ColumnFiller filler : fillers) {
            filler.take(block, rows);
        }
        for (int row = 0; severalParts && row < block.rows(); row++) {
            partNumbers.add(rows + row, part);
        }
        rows += block.rows();
        groupBytes += block.length() + (long) block.rows() * fillers.size() * Long.BYTES;
        if (rows == GROUP_ROWS || groupBytes > MOST_GROUP_BYTES) {
            flush();
        }
    }

    void flush() throws IOException {
        if (rows > 0) {
            List<ColumnMetaData> group = new ArrayList<>();
            for (Chunk chunk : chunks) {
                group.add(chunk.flush(pages, rows));
            }
            groups.add(group);
        }
        size += rows;
        rows = 0;
        groupBytes = 0;
    }

    FileScans.Spooled written() {
        return new FileScans.Spooled(path, size);
    }

    /** How many values each of the file's columns has been given. */
    Map<String, Long> counts() {
        return chunks.stream().collect(Collectors.toMap(chunk -> chunk.schema().getName(), Chunk::written));
    }

    /** Ends the file, which then shows just these columns. */
    void finish(Set<String> shown) throws IOException {
        List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("spool").setNum_children(shown.size())));
        chunks.stream()
                .map(Chunk::schema)
                .filter(column -> shown.contains(column.getName()))
                .forEach(schema::add);
        List<RowGroup> rowGroups = groups.stream()
                .map(group -> rowGroup(group.stream()
                        .filter(chunk ->
                                shown.contains(chunk.getPath_in_schema().get(0)))
                        .toList()))
                .toList();
        pages.writeFooter(new FileMetaData(1, schema, size, rowGroups).setCreated_by("starwright version 1"));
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
        pages.close();
    }
}
