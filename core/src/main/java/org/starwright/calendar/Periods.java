package org.starwright.calendar;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.starwright.calendar.CalendarDays.NamedRange;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;

/** The named ranges behind one column of a calendar. A day has at most one name. */
final class Periods {
    /** Ranges of one name may overlap. Each range kept here ends later than all that start before it. */
    private final NavigableMap<LocalDate, NamedRange> byStart = new TreeMap<>();

    Periods(String calendar, Calendar.Period period, List<NamedRange> ranges) {
        List<NamedRange> sorted = new ArrayList<>(ranges);
        sorted.sort(Comparator.comparing(NamedRange::start).thenComparing(NamedRange::name));
        NamedRange furthest = null;
        for (NamedRange range : sorted) {
            if (range.end().isBefore(range.start())) {
                throw refusal(
                        calendar,
                        period,
                        spelt(range) + " ends before it starts",
                        "Correct its start_date or end_date");
            }
            if (furthest != null
                    && !range.start().isAfter(furthest.end())
                    && !range.name().equals(furthest.name())) {
                throw refusal(
                        calendar,
                        period,
                        spelt(furthest) + " overlaps " + spelt(range),
                        "A range includes both its start_date and its end_date. Shorten one of the two");
            }
            if (furthest == null || range.end().isAfter(furthest.end())) {
                furthest = range;
                byStart.put(range.start(), range);
            }
        }
    }

    @Nullable
    String name(LocalDate date) {
        Map.Entry<LocalDate, NamedRange> latest = byStart.floorEntry(date);
        return latest == null || date.isAfter(latest.getValue().end())
                ? null
                : latest.getValue().name();
    }

    private static String spelt(NamedRange range) {
        return "'%s' (%s to %s)".formatted(range.name(), range.start(), range.end());
    }

    private static StarwrightException refusal(String calendar, Calendar.Period period, String problem, String mend) {
        return StarwrightException.data(
                period.object().position(),
                "In the periods '%s' of the calendar '%s', %s."
                        .formatted(period.column().text(), calendar, problem),
                mend + " in '" + period.object().text() + "'.");
    }
}
