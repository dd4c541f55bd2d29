package org.starwright.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.time.temporal.WeekFields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.starwright.calendar.CalendarDays.NamedDay;
import org.starwright.calendar.CalendarDays.NamedRange;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.error.StarwrightException.Category;
import org.starwright.model.Calendar;
import org.starwright.model.Header;
import org.starwright.model.Located;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.sql.Column;

class CalendarDaysTest {
    private static final Position POSITION = new Position("starwright.yaml", 3);
    private static final List<List<Integer>> PATTERNS = List.of(List.of(4, 4, 5), List.of(4, 5, 4), List.of(5, 4, 4));

    private DayOfWeek weekStart = DayOfWeek.MONDAY;
    private Locale locale = Locale.ENGLISH;
    private Calendar.Fiscal fiscal;
    private List<String> regions = List.of();
    private List<NamedDay> ownHolidays = List.of();
    private Map<String, List<NamedRange>> periods = Map.of();

    @Test
    void aDayHasEveryColumn() {
        fiscal = new Calendar.Fiscal(Month.JULY, false, null);
        assertThat(day("2000-01-01").toString())
                .isEqualTo("{date=2000-01-01, year=2000, half=1, quarter=1, month=1, month_name=January, day=1,"
                        + " day_of_year=1, day_of_week=6, day_name=Saturday, week=1, iso_year=1999, iso_week=52,"
                        + " julian_day=2451545, month_start=2000-01-01, month_end=2000-01-31, is_weekend=true,"
                        + " is_holiday=false, holiday_name=null, is_working_day=false, fiscal_year=2000,"
                        + " fiscal_half=2, fiscal_quarter=3, fiscal_month=7, fiscal_week=27, fiscal_day=185}");
    }

    @Test
    void namesStandAloneInTheCalendarsLanguage() {
        locale = Locale.forLanguageTag("pl");
        assertThat(day("2024-01-06")).containsEntry("month_name", "styczeń").containsEntry("day_name", "sobota");
        locale = Locale.forLanguageTag("xx");
        assertRefused(Category.MODEL, () -> CalendarDays.check(calendar()), "'xx'", "locale");
    }

    @Property(tries = 30, seed = "1")
    void weeksAgreeWithTheJdk(@ForAll DayOfWeek start, @ForAll @IntRange(min = 1900, max = 2100) int year) {
        weekStart = start;
        fiscal = new Calendar.Fiscal(Month.JANUARY, false, null);
        WeekFields weeks = WeekFields.of(start, 1);
        for (Map<String, Object> day : days(year + "-01-01", year + "-12-31")) {
            LocalDate date = (LocalDate) day.get("date");
            assertThat(day)
                    .containsEntry("week", date.getLong(weeks.weekOfYear()))
                    .containsEntry("day_of_week", date.getLong(weeks.dayOfWeek()))
                    .containsEntry("fiscal_year", (long) year)
                    .containsEntry("fiscal_week", day.get("week"))
                    .containsEntry("fiscal_month", day.get("month"));
        }
    }

    @Test
    void theRetailYear2023Has53Weeks() {
        fiscal = new Calendar.Fiscal(
                Month.FEBRUARY, true, new Calendar.Weeks(PATTERNS.get(1), DayOfWeek.SATURDAY, true));
        assertThat(day("2023-01-29")).containsEntry("fiscal_year", 2023L).containsEntry("fiscal_day", 1L);
        assertThat(day("2024-02-03"))
                .containsEntry("fiscal_year", 2023L)
                .containsEntry("fiscal_month", 12L)
                .containsEntry("fiscal_week", 53L);
    }

    @Property(tries = 60, seed = "2")
    void wholeWeeksTileMonthsAndYears(
            @ForAll Month start,
            @ForAll DayOfWeek endsOn,
            @ForAll boolean nearest,
            @ForAll boolean namedByStart,
            @ForAll @IntRange(max = 2) int pattern) {
        fiscal = new Calendar.Fiscal(start, namedByStart, new Calendar.Weeks(PATTERNS.get(pattern), endsOn, nearest));
        Map<Object, List<Map<String, Object>>> years =
                days("2017-01-01", "2028-12-31").stream().collect(Collectors.groupingBy(day -> day.get("fiscal_year")));
        for (long name = 2019; name <= 2026; name++) {
            List<Map<String, Object>> year = years.get(name);
            assertThat(year.size()).isIn(364, 371);
            List<List<Long>> expected = new ArrayList<>();
            for (long month = 1; month <= 12; month++) {
                int weeks = PATTERNS.get(pattern).get((int) (month - 1) % 3);
                int end = month == 12 ? year.size() : expected.size() + 7 * weeks;
                while (expected.size() < end) {
                    expected.add(List.of(month, expected.size() / 7 + 1L, expected.size() + 1L));
                }
            }
            assertThat(year.stream()
                            .map(day -> List.of(day.get("fiscal_month"), day.get("fiscal_week"), day.get("fiscal_day")))
                            .toList())
                    .isEqualTo(expected);
            LocalDate last = (LocalDate) year.get(year.size() - 1).get("date");
            LocalDate monthEnd = LocalDate.of((int) name + (namedByStart || start == Month.JANUARY ? 1 : 0), start, 1)
                    .minusDays(1);
            assertThat(last.getDayOfWeek()).isEqualTo(endsOn);
            assertThat(ChronoUnit.DAYS.between(monthEnd, last)).isBetween(nearest ? -3L : -6L, nearest ? 3L : 0L);
        }
    }

    @Test
    void aHolidayOnAWeekendCountsAndSoDoesItsSubstitute() {
        regions = List.of("gb-eng");
        assertThat(holidays("2021-12-20", "2021-12-31"))
                .containsExactly("2021-12-25", "2021-12-26", "2021-12-27", "2021-12-28");
        regions = List.of("US");
        assertThat(day("2021-12-31")).containsEntry("is_holiday", true).containsEntry("is_working_day", false);
    }

    @Test
    void aHolidayMovedToMondayLeavesAWorkingDay() {
        regions = List.of("CO");
        assertThat(holidays("2025-03-01", "2025-03-31")).containsExactly("2025-03-24");
    }

    @Test
    void anObservanceIsAWorkingDay() {
        regions = List.of("NL");
        assertThat(holidays("2024-12-01", "2024-12-31")).containsExactly("2024-12-25", "2024-12-26");
    }

    @Test
    void holidaysOfOneDayJoinTheirNames() {
        regions = List.of("DE-BY", "DE-BE");
        locale = Locale.GERMAN;
        ownHolidays = List.of(
                new NamedDay(LocalDate.of(2024, 1, 1), "Inventur"), new NamedDay(LocalDate.of(2024, 1, 2), null));
        assertThat(day("2024-01-01")).containsEntry("holiday_name", "Inventur, Neujahr");
        assertThat(day("2024-01-02")).containsEntry("holiday_name", null).containsEntry("is_working_day", false);
    }

    @Test
    void anUnknownPlaceIsRefusedWithAHint() {
        Map.of("UK", "'GB'", "Germany", "'DE'", "GB-EN", "GB-ENG", "GB-", "GB-ENG", "ZZ", "ISO 3166")
                .forEach((wrong, hint) -> {
                    regions = List.of(wrong);
                    assertRefused(Category.MODEL, () -> CalendarDays.check(calendar()), "holidays: " + wrong, hint);
                });
    }

    @Test
    void periodsIncludeBothEndsAndMayRepeatAName() {
        periods = Map.of("season", List.of(range("Sale", 6, 6), range("Ski", 2, 5), range("Ski", 3, 3)));
        assertThat(days("2024-01-01", "2024-01-07"))
                .extracting(day -> day.get("season"))
                .containsExactly(null, "Ski", "Ski", "Ski", "Ski", "Sale", null);
    }

    @Test
    void faultyPeriodsAreRefused() {
        periods = Map.of("season", List.of(range("Ski", 1, 9), range("Ski", 2, 3), range("Sale", 9, 12)));
        assertRefused(Category.DATA, () -> day("2024-01-01"), "'Ski' (2024-01-01 to 2024-01-09) overlaps 'Sale'");
        periods = Map.of("season", List.of(range("Ski", 9, 1)));
        assertRefused(Category.DATA, () -> day("2024-01-01"), "'Ski'", "ends before it starts");
        periods = Map.of("week", List.of());
        assertRefused(Category.MODEL, () -> CalendarDays.check(calendar()), "already has a column 'week'");
    }

    private static void assertRefused(Category category, ThrowingCallable call, String... words) {
        assertThatExceptionOfType(StarwrightException.class)
                .isThrownBy(call)
                .withMessageStartingWith("starwright.yaml:3")
                .withMessageContainingAll(words)
                .matches(refusal -> refusal.category() == category);
    }

    private static NamedRange range(String name, int start, int end) {
        return new NamedRange(name, LocalDate.of(2024, 1, start), LocalDate.of(2024, 1, end));
    }

    private List<String> holidays(String from, String to) {
        return days(from, to).stream()
                .filter(day -> day.get("is_holiday").equals(true))
                .map(day -> day.get("date").toString())
                .toList();
    }

    private Map<String, Object> day(String date) {
        return days(date, date).get(0);
    }

    private List<Map<String, Object>> days(String from, String to) {
        List<String> names = Column.names(CalendarDays.columns(calendar()));
        List<Map<String, Object>> days = new ArrayList<>();
        CalendarDays.rows(calendar(), LocalDate.parse(from), LocalDate.parse(to), ownHolidays, periods)
                .forEachRemaining(row -> {
                    assertThat(row.values().size()).isEqualTo(names.size());
                    Map<String, Object> day = new LinkedHashMap<>();
                    names.forEach(name -> day.put(name, row.get(day.size())));
                    days.add(day);
                });
        return days;
    }

    private Calendar calendar() {
        return new Calendar(
                new Header("date", POSITION, "dim_date", true, null, ""),
                Rows.of(new Source.Generated(POSITION)),
                LocalDate.of(2024, 1, 1),
                LocalDate.of(2024, 12, 31),
                weekStart,
                locale,
                fiscal,
                regions.stream().map(region -> new Located(region, POSITION)).toList(),
                List.of(),
                periods.keySet().stream()
                        .map(column ->
                                new Calendar.Period(new Located(column, POSITION), new Located("seasons", POSITION)))
                        .toList(),
                List.of());
    }
}
