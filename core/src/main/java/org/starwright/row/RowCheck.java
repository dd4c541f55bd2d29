package org.starwright.row;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.sql.Sql;

/**
 * A way in which a row can be bad.
 *
 * @param condition SQL that holds for the bad rows
 * @param reads the working columns that the condition and the value read
 * @param shown the working columns whose values the message shows
 * @param waitsForOthers whether a change to another object could mend the row
 */
public record RowCheck(
        String condition,
        Set<String> reads,
        String column,
        List<String> shown,
        String reason,
        String mend,
        boolean warning,
        boolean waitsForOthers) {
    public static RowCheck error(
            String condition,
            Collection<String> reads,
            String column,
            Collection<String> shown,
            String reason,
            String mend,
            boolean waitsForOthers) {
        Set<String> all = new LinkedHashSet<>(reads);
        all.addAll(shown);
        return new RowCheck(condition, all, column, List.copyOf(shown), reason, mend, false, waitsForOthers);
    }

    /** The same check, which passes the rows in which one of these columns is true. */
    RowCheck unless(List<String> flags) {
        return flags.isEmpty()
                ? this
                : new RowCheck(
                        "NOT coalesce(%s, false) AND (%s)".formatted(Sql.any(flags, Sql::name), condition),
                        Stream.concat(reads.stream(), flags.stream())
                                .collect(Collectors.toCollection(LinkedHashSet::new)),
                        column,
                        shown,
                        reason,
                        mend,
                        warning,
                        waitsForOthers);
    }
}
