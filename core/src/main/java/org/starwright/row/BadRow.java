package org.starwright.row;

import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.RawRow;

/**
 * A bad row, located and explained.
 *
 * @param raw the row in its source; null for a stored row that went bad when it was computed again
 * @param waitsForOthers whether a change to another object could mend it
 */
record BadRow(
        @Nullable RawRow raw,
        Position position,
        @Nullable String column,
        @Nullable String value,
        String reason,
        String mend,
        boolean warning,
        boolean waitsForOthers) {
    private static final int MOST_SHOWN = 120;

    static BadRow unparsed(RawRow row, String reason) {
        return new BadRow(row, row.position(), null, null, reason, "", false, false);
    }

    String sentence() {
        String shown = value == null
                ? ""
                : " '"
                        + (value.length() > MOST_SHOWN ? value.substring(0, MOST_SHOWN) + "..." : value)
                                .replace("\n", "\\n")
                        + "'";
        // A query's rows have no lines, so they are placed by the query's own line and their number.
        String place = position.file().matches(".*:\\d+")
                ? "row " + position.line() + " of the source at " + position.file()
                : position.toString();
        return place + ": " + (column == null ? "" : "column " + column + ":" + shown + " ") + reason;
    }
}
