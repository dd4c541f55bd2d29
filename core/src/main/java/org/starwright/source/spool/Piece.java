package org.starwright.source.spool;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.part.Block;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;

/** A part, or a stretch of one, and what reading it found. */
public final class Piece {
    private static final int ROWS_PER_SAMPLE = 4099;

    private final int index;
    private final RecordPart part;
    private final RecordPart.Stretch stretch;
    private final List<List<String>> sample = new ArrayList<>();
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

    void copyTo(SpoolFile file) throws IOException {
        boolean[] wanted = file.startPart(index, part.columns());
        Block block = file.block();
        try (Records row = stretch.rows().get()) {
            for (boolean more = true; more; rows += block.rows()) {
                block.reset(wanted.length);
                more = fill(block, row, wanted, file.room());
                file.writeBlock();
                if ((rows + block.rows()) / ROWS_PER_SAMPLE > rows / ROWS_PER_SAMPLE) {
                    sample.add(IntStream.range(0, wanted.length)
                            .mapToObj(column -> block.cell(block.rows() - 1, column))
                            .toList());
                }
            }
        }
    }

    /** Returns false once the rows have ended. */
    private boolean fill(Block block, Records row, boolean[] wanted, int most) {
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

    /** The first doubtful row. */
    public Optional<Doubt> doubt() {
        return Optional.ofNullable(doubt);
    }
}
