package org.starwright.source.spool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;
import org.starwright.source.part.Block;
import org.starwright.source.part.Pass;
import org.starwright.sql.SqlType;

/** One worker's share of a spool. */
final class Share {
    /** DuckDB stores rows in groups of this size, and takes a whole one without copying it again. */
    private static final int GROUP_ROWS = 122_880;

    private static final int MOST_GROUP_BYTES = 24 << 20;

    private final List<Piece> pieces = new ArrayList<>();
    private final List<ColumnFiller> fillers;
    private final boolean severalParts;
    private final NumberChunk partNumbers = new NumberChunk(Spool.PART, SqlType.INTEGER);
    private final List<Chunk> chunks = new ArrayList<>();
    private final List<List<ColumnMetaData>> groups = new ArrayList<>();
    private final Pages pages = new Pages();
    private final @Nullable RowDigests digests;
    private final Block block = new Block();
    private int rows;
    private long groupBytes;

    Share(List<SpoolColumn> columns, boolean severalParts, Spool.@Nullable Digests wanted) {
        this.digests = wanted == null ? null : new RowDigests(wanted.stored());
        this.severalParts = severalParts;
        this.fillers = IntStream.range(0, columns.size())
                .mapToObj(index -> new ColumnFiller(index, columns.get(index)))
                .toList();
        fillers.forEach(filler -> chunks.addAll(filler.chunks()));
        if (digests != null) {
            chunks.add(digests.chunk());
        }
        chunks.add(partNumbers);
    }

    /** Its columns, of which that of the part is the last. */
    List<Chunk> chunks() {
        return chunks;
    }

    List<List<ColumnMetaData>> groups() {
        return groups;
    }

    List<Piece> pieces() {
        return pieces;
    }

    /** The places of the stored rows that have come again. */
    BitSet found() {
        return digests == null ? new BitSet() : digests.found();
    }

    /** How many values each column has. */
    Map<String, Long> counts() {
        return chunks.stream().collect(Collectors.toMap(chunk -> chunk.column().name(), Chunk::written));
    }

    void write(Pass.Route route, ParquetFile file) {
        pieces.addAll(route.read((leg, row) -> {
            PieceReader reader =
                    new PieceReader(row, startPart(leg), leg.stretch().linesBefore());
            for (boolean more = true; more; writeBlock(leg.index(), file)) {
                more = reader.fill(block, GROUP_ROWS - rows);
            }
            return reader.piece();
        }));
        flush(file);
    }

    /** Tells which of the part's columns are wanted. */
    private boolean[] startPart(Pass.Leg leg) {
        List<String> columns = leg.part().columns();
        boolean[] wanted = new boolean[columns.size()];
        for (ColumnFiller filler : fillers) {
            int place = filler.startPart(leg.index(), columns);
            if (place >= 0) {
                wanted[place] = true;
            }
        }
        if (digests != null) {
            digests.startPart(columns, wanted);
        }
        return wanted;
    }

    private void writeBlock(int part, ParquetFile file) {
        if (digests != null) {
            digests.take(block, rows);
        }
        for (ColumnFiller filler : fillers) {
            filler.take(block, rows);
        }
        for (int row = 0; severalParts && row < block.rows(); row++) {
            partNumbers.add(rows + row, part);
        }
        rows += block.rows();
        groupBytes += block.length() + (long) block.rows() * fillers.size() * Long.BYTES;
        if (rows == GROUP_ROWS || groupBytes > MOST_GROUP_BYTES) {
            flush(file);
        }
    }

    private void flush(ParquetFile file) {
        if (rows > 0) {
            try {
                for (Chunk chunk : chunks) {
                    chunk.flush(pages, rows);
                }
                groups.add(pages.writeTo(file));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        rows = 0;
        groupBytes = 0;
    }
}
