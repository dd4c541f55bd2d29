package org.starwright.init;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.engine.Row;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** The one calendar, which spans the whole years of every date linked to it. */
final class Calendar {
    private static final LocalDate EARLIEST = LocalDate.of(1900, 1, 1);
    private static final LocalDate LATEST = LocalDate.of(2100, 12, 31);

    /** How a column's values fit a calendar. */
    enum Fit {
        NONE,
        /** Some are placeholders such as 9999-12-31. */
        PARTLY,
        WHOLLY
    }

    final String name;

    private final List<Integer> years = new ArrayList<>();

    Calendar(String name) {
        this.name = name;
    }

    /** Widens the calendar by all of the column's rows. */
    Fit cover(Profile table, ColumnProfile column) {
        if (!column.type().isMoment() && !column.looksLikeDateNumber()) {
            return Fit.NONE;
        }
        String value = Sql.name(column.name());
        String date = column.isInteger()
                ? table.engine.dialect().parseTimestamp(Sql.cast(value, SqlType.TEXT), "yyyyMMdd")
                : value;
        Row span = table.engine.row(
                """
                WITH days AS (SELECT CAST(%s AS DATE) AS day FROM (SELECT DISTINCT %s FROM %s) WHERE %2$s IS NOT NULL),
                usual AS (SELECT day, CASE WHEN day BETWEEN %s AND %s THEN year(day) END AS in_year FROM days)
                SELECT count(*), count(day), count(in_year), min(in_year), max(in_year) FROM usual
                """.formatted(date, value, table.relation, Sql.literal(EARLIEST), Sql.literal(LATEST)));
        if (span.number(2) == 0 || span.number(1) < span.number(0)) {
            return Fit.NONE;
        }
        years.add((int) span.number(3));
        years.add((int) span.number(4));
        return span.number(2) == span.number(0) ? Fit.WHOLLY : Fit.PARTLY;
    }

    Optional<Draft> draft() {
        if (years.isEmpty()) {
            return Optional.empty();
        }
        Draft draft = new Draft(
                Draft.Section.DIMENSIONS, name, "A calendar for the years of the facts' dates. Later dates extend it.");
        Map<String, Object> range = new LinkedHashMap<>();
        range.put("from", LocalDate.of(Collections.min(years), 1, 1));
        range.put("to", LocalDate.of(Collections.max(years), 12, 31));
        draft.settings.put("calendar", range);
        return Optional.of(draft);
    }
}
