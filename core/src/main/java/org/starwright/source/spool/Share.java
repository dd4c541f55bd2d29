package org.starwright.source.spool;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.starwright.source.part.Block;
import org.starwright.source.part.Records;
import org.starwright.sql.SqlType;

/** One thread's share of a spool. */
final class Share {
    /** DuckDB stores rows in groups of this size, and takes a whole one without copying it again. */
    private static final int GROUP_ROWS = 122_880;

    private static final int MOST_GROUP_BYTES = 24 << 20;

    private final ParquetFile file;
    private final List<Piece> pieces;
    private final List<ColumnFiller> fillers;
    private final boolean severalParts;
    private final NumberChunk partNumbers = new NumberChunk(Spool.PART, SqlType.INTEGER);
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<List<ColumnMetaData>> groups = new ArrayList<>();
    private final Pages pages = new Pages();
    private final Block block = new Block();
    private int rows;
    private long groupBytes;

    Share(ParquetFile file, List<Piece> pieces, List<SpoolColumn> columns, boolean severalParts) {
        this.file = file;
        this.pieces = pieces;
        this.severalParts = severalParts;
        this.fillers = IntStream.range(0, columns.size())
                .mapToObj(index -> new ColumnFiller(index, columns.get(index)))
                .toList();
        fillers.forEach(filler -> chunks.addAll(filler.chunks()));
        chunks.add(partNumbers);
    }

    /** Its columns, of which that of the part is the last. */
    List<Chunk> chunks() {
        return chunks;
    }

    List<List<ColumnMetaData>> groups() {
        return groups;
    }

    void write() throws IOException {
        for (Piece piece : pieces) {
            boolean[] wanted = startPart(piece);
            try (Records row = piece.open()) {
                for (boolean more = true; more; writeBlock(piece.index())) {
                    more = piece.fill(block, row, wanted, GROUP_ROWS - rows);
                }
            }
        }
        flush();
    }

    /** Tells which of the part's columns are wanted. */
    private boolean[] startPart(Piece piece) {
        List<String> columns = piece.columns();
        boolean[] wanted = new boolean[columns.size()];
        for (ColumnFiller filler : fillers) {
            int place = filler.startPart(piece.index(), columns);
            if (place >= 0) {
                wanted[place] = true;
            }
        }
        return wanted;
    }

    private void writeBlock(int part) throws IOException {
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

    private void flush() throws IOException {
        if (rows > 0) {
            for (Chunk chunk : chunks) {
                chunk.flush(pages, rows);
            }
            groups.add(pages.writeTo(file));
        }
        rows = 0;
        groupBytes = 0;
    }
}
