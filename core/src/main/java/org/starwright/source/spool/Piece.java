package org.starwright.source.spool;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * What spooling found in a part, or in a stretch of one.
 *
 * @param sample rows from all over it, by the part's columns
 * @param last its last row's cells
 * @param doubt its first doubtful row
 */
public record Piece(
        long rows,
        long unparsed,
        List<List<String>> sample,
        List<String> last,
        @Nullable Doubt doubt) {
    /**
     * A row that may not be what its author meant.
     *
     * @param position with its line counted from the stretch's start
     */
    public record Doubt(Position position, String reason) {}
}
