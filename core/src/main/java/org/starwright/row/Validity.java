package org.starwright.row;

/** The span of time that a member's versions tile. */
public final class Validity {
    public static final String FROM = "valid_from";
    public static final String TO = "valid_to";
    public static final String BEGINNING = "TIMESTAMP '1900-01-01 00:00:00'";
    public static final String END = "TIMESTAMP '9999-12-31 00:00:00'";

    private Validity() {}

    /** Holds for the one version that is valid at a time. The first version takes earlier times, and the last later ones. */
    public static String holds(String time, String version) {
        return "%1$s >= %2$s.%3$s AND %1$s < %2$s.%4$s".formatted(within(time), version, FROM, TO);
    }

    public static String within(String time) {
        return "(CASE WHEN %1$s < %2$s THEN %2$s WHEN %1$s >= %3$s THEN TIMESTAMP '9999-12-30 23:59:59.999999' ELSE %1$s END)"
                .formatted(time, BEGINNING, END);
    }
}
