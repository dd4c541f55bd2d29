package org.starwright.studio.task;

import java.util.Optional;
import java.util.stream.Stream;
import org.starwright.database.Schemas;
import org.starwright.sql.ColumnNames;

/** What a generated date can fill a column with. The first whose pattern fits a column's name is proposed for it. */
enum DatePart {
    JULIAN_DAY("Julian day", "date - DATE '2000-01-01' + 2451545", ".*julian.*"),
    WEEKEND("Is a weekend day", "isodow(date) > 5", ".*weekend.*"),
    DAY_NAME("Name of the day", "dayname(date)", ".*day_?(of_?week_?)?name.*"),
    MONTH_NAME("Name of the month", "monthname(date)", ".*month_?name.*"),
    DAY_OF_WEEK("Day of the week (Monday is 1)", "isodow(date)", ".*(day.*week|week_?day).*|dow"),
    DAY_OF_YEAR("Day of the year", "dayofyear(date)", ".*day.*year.*|doy"),
    NUMBER(
            "Date as a number (20240131)",
            "year(date) * 10000 + month(date) * 100 + day(date)",
            "(.*_|date|day|time)?(id|key)"),
    MONTH_START("First day of the month", "CAST(date_trunc('month', date) AS DATE)", ".*(month_?start|first_?day).*"),
    MONTH_END("Last day of the month", "last_day(date)", ".*(month_?end|last_?day).*"),
    DATE("Date", "date", ".*date"),
    DAY("Day of the month", "day(date)", "day.*"),
    WEEK("ISO week", "weekofyear(date)", ".*week.*"),
    YEAR_MONTH("Year and month (202401)", "year(date) * 100 + month(date)", ".*year_?month.*"),
    MONTH("Month", "month(date)", ".*month.*"),
    QUARTER("Quarter", "quarter(date)", ".*(quarter|qtr).*"),
    HALF("Half of the year", "CASE WHEN month(date) <= 6 THEN 1 ELSE 2 END", ".*(half|semester).*"),
    YEAR("Year", "year(date)", ".*year.*");

    final String label;
    final String sql;
    private final String names;

    DatePart(String label, String sql, String names) {
        this.label = label;
        this.sql = sql;
        this.names = names;
    }

    static Optional<DatePart> likelyFor(Schemas.Declared column) {
        String name = ColumnNames.normalize(column.name());
        boolean holdsDates = column.type().matches("(?i)date.*|timestamp.*");
        // A fiscal year's start is not known, and a column that the database fills needs nothing.
        if (name.contains("fiscal") || column.filled()) {
            return Optional.empty();
        }
        return Stream.of(values())
                .filter(part -> name.matches(part.names) && (!holdsDates || part == MONTH_START || part == MONTH_END))
                .findFirst()
                .or(() -> Optional.of(DATE).filter(date -> holdsDates));
    }
}
