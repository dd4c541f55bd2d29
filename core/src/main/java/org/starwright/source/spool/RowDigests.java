package org.starwright.source.spool;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.source.part.Block;
import org.starwright.sql.SqlType;

/**
 * Gives each row of a share a digest of its wanted cells. A row whose digest is a stored row's is familiar: it gets no
 * digest and no values, and only keeps its place in the numbering. Digests are stored, so the function must stay.
 */
final class RowDigests {
    private static final Hasher64 HASHER = Hashing.xxh3_64();

    /** UTF-8 never has this byte. */
    private static final byte SEPARATOR = (byte) 0xFF;

    private static final long ODD = 0x9E3779B97F4A7C15L;

    private final NumberChunk chunk = new NumberChunk(Spool.DIGEST, SqlType.INTEGER);
    private final @Nullable DigestIndex stored;
    private final BitSet found = new BitSet();

    /** The first column of each run of wanted ones, and the one after its last. */
    private int[] runs = {};

    private long header;
    private int last = -1;

    RowDigests(@Nullable DigestIndex stored) {
        this.stored = stored;
    }

    Chunk chunk() {
        return chunk;
    }

    /** The places of the stored rows that have come again. */
    BitSet found() {
        return found;
    }

    void startPart(List<String> columns, boolean[] wanted) {
        runs = IntStream.rangeClosed(0, wanted.length)
                .filter(column -> (column < wanted.length && wanted[column]) != (column > 0 && wanted[column - 1]))
                .toArray();
        header = HASHER.hashCharsToLong(String.join(
                ",",
                IntStream.range(0, wanted.length)
                        .filter(column -> wanted[column])
                        .mapToObj(columns::get)
                        .toList()));
    }

    /** Takes the block's rows, the first of which has that number in the row group, and empties the familiar ones. */
    void take(Block block, int firstRow) {
        for (int row = 0; row < block.rows(); row++) {
            long digest = digest(block.bytes(), block.ends(), row * block.width());
            int place = stored == null ? -1 : stored.find(digest, last);
            if (place < 0) {
                chunk.add(firstRow + row, digest);
            } else {
                last = place;
                found.set(place);
                block.empty(row);
            }
        }
    }

    private long digest(byte[] bytes, int[] ends, int row) {
        long digest = header;
        for (int run = 0; run < runs.length; run += 2) {
            int first = row + runs[run];
            int end = row + runs[run + 1];
            for (int cell = first + 1; cell < end; cell++) {
                bytes[ends[cell]] = SEPARATOR;
            }
            digest = digest * ODD + HASHER.hashBytesToLong(bytes, ends[first] + 1, ends[end] - ends[first] - 1);
        }
        return digest >>> 1;
    }
}
