package org.starwright.init;

import java.util.List;

/**
 * The columns that identify a table's members.
 *
 * @param time the column that tells a member's rows apart, for extracts and versions; else empty
 * @param conflicts how many rows share their key with a different row, and so cannot be loaded
 */
record Key(List<String> columns, Kind kind, String time, long conflicts, String reason) {
    /** How often a member occurs. */
    enum Kind {
        UNIQUE,
        /** More than once in a few rows, by mistake. */
        REPEATED,
        /** Once in each dated file. */
        EXTRACTS,
        /** Once for each time of change. */
        VERSIONS
    }

    static Key unique(List<String> columns, String reason) {
        return new Key(columns, Kind.UNIQUE, "", 0, reason);
    }

    boolean isDated() {
        return !time.isEmpty();
    }
}
