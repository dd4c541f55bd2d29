package org.starwright.source.spool;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.part.Block;
import org.starwright.source.part.Records;

/** Fills blocks with a piece's rows, and notes what it finds on the way. */
final class PieceReader {
    private static final int LEAST_ROWS_PER_SAMPLE = 16_384;
    private static final int MOST_SAMPLES = 64;

    private final Records row;
    private final boolean[] wanted;
    private final long linesBefore;
    private final List<List<String>> sample = new ArrayList<>();
    private List<String> last = List.of();
    private long rowsPerSample = LEAST_ROWS_PER_SAMPLE;
    private long rows;
    private long unparsed;
    private Piece.@Nullable Doubt doubt;

    PieceReader(Records row, boolean[] wanted, long linesBefore) {
        this.row = row;
        this.wanted = wanted;
        this.linesBefore = linesBefore;
    }

    /** Puts at most that many of the next rows in the block, and returns false once they have ended. */
    boolean fill(Block block, int most) {
        block.reset(wanted.length);
        boolean more = read(block, most);
        boolean sampled = (rows + block.rows()) / rowsPerSample > rows / rowsPerSample;
        if (block.rows() > 0) {
            last = block.row(block.rows() - 1);
        }
        if (sampled) {
            sample.add(last);
        }
        if (sample.size() == MOST_SAMPLES) {
            thinSample();
        }
        rows += block.rows();
        return more;
    }

    private void thinSample() {
        for (int index = 0; index < MOST_SAMPLES / 2; index++) {
            sample.remove(index);
        }
        rowsPerSample *= 2;
    }

    private boolean read(Block block, int most) {
        while (true) {
            row.takePlain(block, most - block.rows());
            if (block.isFull() || block.rows() == most) {
                return true;
            }
            if (!row.next()) {
                return false;
            }
            if (row.problem() != null) {
                unparsed++;
                continue;
            }
            block.add(row, wanted);
            String reason = doubt == null ? row.doubt() : null;
            if (reason != null) {
                doubt = new Piece.Doubt(
                        new Position(row.position().file(), row.position().line() - linesBefore), reason);
            }
        }
    }

    Piece piece() {
        return new Piece(rows, unparsed, sample, last, doubt);
    }
}
