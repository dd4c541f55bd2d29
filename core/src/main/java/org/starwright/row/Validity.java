package org.starwright.row;

import java.time.LocalDate;
import org.starwright.engine.Dialect;

/** The span of time that a member's versions tile. */
public final class Validity {
    public static final String FROM = "valid_from";
    public static final String TO = "valid_to";
    public static final LocalDate FIRST_DAY = LocalDate.of(1900, 1, 1);
    public static final String BEGINNING = "TIMESTAMP '1900-01-01 00:00:00'";
    public static final String END = "TIMESTAMP '9999-12-31 00:00:00'";

    /** Beyond this many versions of one member, sorting beats testing each version. */
    private static final int FEW_VERSIONS = 24;

    private Validity() {}

    /** Holds for the one version that is valid at a time. The first version takes earlier times, and the last later ones. */
    public static String holds(String time, String version) {
        return "%1$s >= %2$s.%3$s AND %1$s < %2$s.%4$s".formatted(within(time), version, FROM, TO);
    }

    public static String within(String time) {
        return "(CASE WHEN %1$s < %2$s THEN %2$s WHEN %1$s >= %3$s THEN TIMESTAMP '9999-12-30 23:59:59.999999' ELSE %1$s END)"
                .formatted(time, BEGINNING, END);
    }

    /**
     * A left join that gives each row the version, among those with equal keys, that is valid at a time.
     *
     * @param alias that of the versions, which have {@code _from} and {@code _to}
     * @param most how many versions one member has at most
     */
    public static String join(
            Dialect dialect, String versions, String alias, long most, String equalKeys, String time) {
        return most > FEW_VERSIONS
                ? dialect.joinLatest(versions + " " + alias, equalKeys, time, alias + "._from")
                : "LEFT JOIN %1$s %2$s ON %3$s AND %4$s >= %2$s._from AND %4$s < %2$s._to"
                        .formatted(versions, alias, equalKeys, time);
    }
}
