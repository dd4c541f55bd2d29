package org.starwright.calendar;

import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import org.starwright.model.Calendar;

/** One fiscal year, of calendar months or of whole weeks. */
final class FiscalYear {
    private static final int MONTHS = 12;

    private final long name;

    /** The first day of each month, and then of the next year, in days since 1970. */
    private final long[] starts = new long[MONTHS + 1];

    /** A year of weeks is named by the months that it stands for, though it may begin or end a few days off them. */
    private FiscalYear(int startYear, Calendar.Fiscal fiscal) {
        name = fiscal.namedByStart() || fiscal.startMonth() == Month.JANUARY ? startYear : startYear + 1L;
        LocalDate first = LocalDate.of(startYear, fiscal.startMonth(), 1);
        Calendar.Weeks weeks = fiscal.weeks();
        if (weeks == null) {
            for (int month = 0; month <= MONTHS; month++) {
                starts[month] = first.plusMonths(month).toEpochDay();
            }
        } else {
            starts[0] = firstDayNear(first, weeks);
            for (int month = 1; month < MONTHS; month++) {
                starts[month] = starts[month - 1] + 7L * weeks.pattern().get((month - 1) % 3);
            }
            starts[MONTHS] = firstDayNear(first.plusYears(1), weeks);
        }
    }

    static FiscalYear holding(LocalDate date, Calendar.Fiscal fiscal) {
        for (int startYear = date.getYear() + 1; ; startYear--) {
            FiscalYear year = new FiscalYear(startYear, fiscal);
            if (year.day(date) >= 1) {
                return year;
            }
        }
    }

    private static long firstDayNear(LocalDate firstOfMonth, Calendar.Weeks weeks) {
        LocalDate latestEnd = firstOfMonth.minusDays(1).plusDays(weeks.nearest() ? 3 : 0);
        return latestEnd.with(TemporalAdjusters.previousOrSame(weeks.endsOn())).toEpochDay() + 1;
    }

    boolean contains(LocalDate date) {
        long day = date.toEpochDay();
        return day >= starts[0] && day < starts[MONTHS];
    }

    long name() {
        return name;
    }

    long month(LocalDate date) {
        int found = Arrays.binarySearch(starts, date.toEpochDay());
        return found >= 0 ? found + 1L : -found - 1L;
    }

    long day(LocalDate date) {
        return date.toEpochDay() - starts[0] + 1;
    }
}
