package org.starwright.calendar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Located;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** The rows of a calendar. A day's values do not depend on the range that was asked for. */
public final class CalendarDays {
    /** One of the user's own holidays. */
    public record NamedDay(LocalDate date, @Nullable String name) {}

    /** One range of a period. Both ends are included. */
    public record NamedRange(String name, LocalDate start, LocalDate end) {}

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private static final List<Column> DAY_COLUMNS = List.of(
            new Column("date", SqlType.DATE),
            new Column("year", SqlType.INTEGER),
            new Column("half", SqlType.INTEGER),
            new Column("quarter", SqlType.INTEGER),
            new Column("month", SqlType.INTEGER),
            new Column("month_name", SqlType.TEXT),
            new Column("day", SqlType.INTEGER),
            new Column("day_of_year", SqlType.INTEGER),
            new Column("day_of_week", SqlType.INTEGER),
            new Column("day_name", SqlType.TEXT),
            new Column("week", SqlType.INTEGER),
            new Column("iso_year", SqlType.INTEGER),
            new Column("iso_week", SqlType.INTEGER),
            new Column("julian_day", SqlType.INTEGER),
            new Column("month_start", SqlType.DATE),
            new Column("month_end", SqlType.DATE),
            new Column("is_weekend", SqlType.BOOLEAN),
            new Column("is_holiday", SqlType.BOOLEAN),
            new Column("holiday_name", SqlType.TEXT),
            new Column("is_working_day", SqlType.BOOLEAN));

    private static final List<Column> FISCAL_COLUMNS = List.of(
            new Column("fiscal_year", SqlType.INTEGER),
            new Column("fiscal_half", SqlType.INTEGER),
            new Column("fiscal_quarter", SqlType.INTEGER),
            new Column("fiscal_month", SqlType.INTEGER),
            new Column("fiscal_week", SqlType.INTEGER),
            new Column("fiscal_day", SqlType.INTEGER));

    private final Calendar calendar;
    private final DateNames names;
    private final Holidays holidays;
    private final List<Periods> periods = new ArrayList<>();
    private final int width;
    private @Nullable FiscalYear fiscalYear;

    private CalendarDays(Calendar calendar, Holidays holidays, Map<String, List<NamedRange>> periodsByColumn) {
        this.calendar = calendar;
        this.names = DateNames.of(calendar);
        this.holidays = holidays;
        this.width = columns(calendar).size();
        for (Calendar.Period period : calendar.periods()) {
            List<NamedRange> ranges =
                    periodsByColumn.getOrDefault(period.column().text(), List.of());
            periods.add(new Periods(calendar.header().name(), period, ranges));
        }
    }

    /** Refuses an unknown locale or holiday region and a period named like another column, without making any day. */
    public static void check(Calendar calendar) {
        rows(calendar, calendar.from(), calendar.from(), List.of(), Map.of());
    }

    /** The generated columns, without the key: {@code date} first, the periods last. */
    public static List<Column> columns(Calendar calendar) {
        List<Column> columns = new ArrayList<>(DAY_COLUMNS);
        if (calendar.fiscal() != null) {
            columns.addAll(FISCAL_COLUMNS);
        }
        for (Calendar.Period period : calendar.periods()) {
            String name = period.column().text();
            if (Column.names(columns).contains(name)) {
                throw StarwrightException.model(
                        period.column().position(),
                        "The calendar '%s' already has a column '%s'."
                                .formatted(calendar.header().name(), name),
                        "Give it another name under 'periods'.");
            }
            columns.add(new Column(name, SqlType.TEXT));
        }
        return List.copyOf(columns);
    }

    /** One row a day, in order and with both ends included. Whatever is wrong is raised here, before the first row. */
    public static Iterator<Row> rows(
            Calendar calendar,
            LocalDate from,
            LocalDate to,
            List<NamedDay> ownHolidays,
            Map<String, List<NamedRange>> periodsByColumn) {
        Holidays holidays = new Holidays(ownHolidays);
        for (Located region : calendar.holidayRegions()) {
            holidays.addAll(new HolidayRegion(calendar, region).daysOff(from, to));
        }
        CalendarDays days = new CalendarDays(calendar, holidays, periodsByColumn);
        return new Iterator<>() {
            private LocalDate next = from;

            @Override
            public boolean hasNext() {
                return !next.isAfter(to);
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                Row row = days.row(next);
                next = next.plusDays(1);
                return row;
            }
        };
    }

    private Row row(LocalDate date) {
        DayOfWeek weekday = date.getDayOfWeek();
        long month = date.getMonthValue();
        long dayOfYear = date.getDayOfYear();
        long dayOfWeek = Math.floorMod(weekday.getValue() - calendar.weekStart().getValue(), 7) + 1L;
        boolean holiday = holidays.contains(date);
        boolean weekend = Holidays.isWeekend(weekday);
        List<@Nullable Object> values = new ArrayList<>(width);
        values.add(date);
        values.add((long) date.getYear());
        values.add(half(month));
        values.add(quarter(month));
        values.add(month);
        values.add(names.month(date.getMonth()));
        values.add((long) date.getDayOfMonth());
        values.add(dayOfYear);
        values.add(dayOfWeek);
        values.add(names.day(weekday));
        values.add(week(dayOfYear, dayOfWeek));
        // An ISO week belongs to the year of its Thursday.
        LocalDate thursday = date.plusDays((long) DayOfWeek.THURSDAY.getValue() - weekday.getValue());
        values.add((long) thursday.getYear());
        values.add((thursday.getDayOfYear() + 6L) / 7);
        values.add(date.toEpochDay() + JULIAN_DAY_OF_1970);
        values.add(date.withDayOfMonth(1));
        values.add(date.withDayOfMonth(date.lengthOfMonth()));
        values.add(weekend);
        values.add(holiday);
        values.add(holiday ? holidays.name(date) : null);
        values.add(!weekend && !holiday);
        Calendar.Fiscal fiscal = calendar.fiscal();
        if (fiscal != null) {
            addFiscal(values, fiscal, date, dayOfWeek);
        }
        for (Periods period : periods) {
            values.add(period.name(date));
        }
        return new Row(values);
    }

    private void addFiscal(List<@Nullable Object> values, Calendar.Fiscal fiscal, LocalDate date, long dayOfWeek) {
        if (fiscalYear == null || !fiscalYear.contains(date)) {
            fiscalYear = FiscalYear.holding(date, fiscal);
        }
        long day = fiscalYear.day(date);
        long month = fiscalYear.month(date);
        values.add(fiscalYear.name());
        values.add(half(month));
        values.add(quarter(month));
        values.add(month);
        values.add(fiscal.weeks() == null ? week(day, dayOfWeek) : (day - 1) / 7 + 1);
        values.add(day);
    }

    private static long half(long month) {
        return (month - 1) / 6 + 1;
    }

    private static long quarter(long month) {
        return (month - 1) / 3 + 1;
    }

    /** Week 1 holds the year's first day, and so may be short. */
    private static long week(long dayOfYear, long dayOfWeek) {
        return (dayOfYear - dayOfWeek + 6) / 7 + 1;
    }
}
