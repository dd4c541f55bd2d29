package org.starwright.init;

import java.util.List;

/**
 * The columns that identify a table's members.
 *
 * @param time the column that tells a member's rows apart, for extracts and versions; else empty
 */
record Key(List<String> columns, Kind kind, String time, String reason) {
    /** How often a member occurs. */
    enum Kind {
        UNIQUE,
        /** More than once only in rows that are identical. */
        REPEATED,
        /** Once in each dated file. */
        EXTRACTS,
        /** Once for each time of change. */
        VERSIONS
    }

    static Key unique(List<String> columns, String reason) {
        return new Key(columns, Kind.UNIQUE, "", reason);
    }

    boolean isDated() {
        return !time.isEmpty();
    }
}
