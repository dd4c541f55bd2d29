package org.starwright.source.spool;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.part.Block;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;

/** A part, or a stretch of one, and what reading it found. */
public final class Piece {
    private static final int ROWS_PER_SAMPLE = 16_384;

    private final int index;
    private final RecordPart part;
    private final RecordPart.Stretch stretch;
    private final List<List<String>> sample = new ArrayList<>();
    private List<String> last = List.of();
    private long rows;
    private long unparsed;
    private @Nullable Doubt doubt;

    /** A row that may not be what its author meant. */
    public record Doubt(Position position, String reason) {}

    Piece(int index, RecordPart part, RecordPart.Stretch stretch) {
        this.index = index;
        this.part = part;
        this.stretch = stretch;
    }

    long bytes() {
        return stretch.bytes();
    }

    List<String> columns() {
        return part.columns();
    }

    Records open() {
        return stretch.rows().get();
    }

    /** Puts at most that many of the next rows in the block, and returns false once they have ended. */
    boolean fill(Block block, Records row, boolean[] wanted, int most) {
        block.reset(wanted.length);
        boolean more = read(block, row, wanted, most);
        boolean sampled = (rows + block.rows()) / ROWS_PER_SAMPLE > rows / ROWS_PER_SAMPLE;
        if (block.rows() > 0) {
            last = block.row(block.rows() - 1);
        }
        if (sampled) {
            sample.add(last);
        }
        rows += block.rows();
        return more;
    }

    private boolean read(Block block, Records row, boolean[] wanted, int most) {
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
                doubt = new Doubt(row.position(), reason);
            }
        }
    }

    /** Its part's place among those staged. */
    public int index() {
        return index;
    }

    public long rows() {
        return rows;
    }

    public long unparsed() {
        return unparsed;
    }

    /** Rows from all over it, by the part's columns. */
    public List<List<String>> sample() {
        return sample;
    }

    /** Its last row's cells. */
    public List<String> last() {
        return last;
    }

    /** The first doubtful row. */
    public Optional<Doubt> doubt() {
        return Optional.ofNullable(doubt);
    }
}
