package org.starwright.model;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A dimension of days.
 *
 * @param rows the user's own columns over the generated ones; the source is {@link Source.Generated}
 * @param holidayRegions such as {@code GB-ENG}
 * @param holidayObjects objects with the columns {@code date} and {@code name}
 */
public record Calendar(
        Header header,
        Rows rows,
        LocalDate from,
        LocalDate to,
        DayOfWeek weekStart,
        Locale locale,
        @Nullable Fiscal fiscal,
        List<Located> holidayRegions,
        List<Located> holidayObjects,
        List<Period> periods,
        List<Dimension.Hierarchy> hierarchies)
        implements ModelObject {
    /** A fiscal year, made of calendar months unless it has weeks. */
    public record Fiscal(
            Month startMonth,
            boolean namedByStart,
            @Nullable Weeks weeks) {}

    /**
     * A year of whole weeks.
     *
     * @param pattern the weeks in each of a quarter's three months
     * @param nearest true for {@code rule: nearest}, false for {@code rule: last}
     */
    public record Weeks(List<Integer> pattern, DayOfWeek endsOn, boolean nearest) {}

    /** A column that names date ranges, taken from an object with {@code name}, {@code start_date}, {@code end_date}. */
    public record Period(Located column, Located object) {}

    @Override
    public List<Rows> parts() {
        return List.of(rows);
    }
}
