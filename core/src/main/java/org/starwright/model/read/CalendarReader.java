package org.starwright.model.read;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.starwright.model.Calendar;
import org.starwright.model.Dimension;
import org.starwright.model.Header;
import org.starwright.model.Rows;
import org.starwright.model.Source;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads a dimension's {@code calendar}. */
final class CalendarReader {
    private static final Shape DAY = Shapes.choice(DayOfWeek.values());
    private static final Shape.Choice PATTERNS = Shapes.choice("4-4-5", "4-5-4", "5-4-4");

    private static final Key START_MONTH =
            new Key("start_month", Shapes.TEXT, "The fiscal year's first month, 1 to 12.");
    private static final Key NAMED_BY = new Key(
            "named_by", Shapes.choice("start", "end"), "Which end's calendar year names a fiscal year. Default: end.");
    private static final Key WEEKS = new Key("weeks", PATTERNS, "The weeks in each month of a quarter.");
    private static final Key ENDS_ON = new Key("ends_on", DAY, "The last day of a year of weeks. Default: saturday.");
    private static final Key RULE = new Key(
            "rule",
            Shapes.choice("nearest", "last"),
            "Which such day ends the year, by the month's end. Default: nearest.");

    private static final Key OBJECT = new Key("from", Shapes.TEXT, "The object that lists them.");
    private static final Shape LISTED = Shapes.fields("listed", OBJECT);

    private static final Key WEEK_START = new Key("week_start", DAY, "The first day of a week. Default: monday.");
    private static final Key LOCALE =
            new Key("locale", Shapes.TEXT, "The language of month and day names. Default: en.");
    private static final Key FISCAL =
            new Key("fiscal", Shapes.fields("fiscal", START_MONTH, NAMED_BY, WEEKS, ENDS_ON, RULE), "The fiscal year.");
    private static final Key HOLIDAYS = new Key(
            "holidays",
            Shapes.oneOrMany(Shapes.TEXT.or(LISTED)),
            "A country or region such as GB-ENG, an object with the columns date and name, or a list of both.");
    private static final Key PERIODS = new Key(
            "periods",
            Shapes.mapOf(LISTED),
            "Columns that name date ranges, from objects with name, start_date and end_date.");

    static final Key CALENDAR = new Key(
            "calendar",
            Shapes.fields("calendar", DateRange.FROM, DateRange.TO, WEEK_START, LOCALE, FISCAL, HOLIDAYS, PERIODS),
            "Makes a dimension of days.");

    private CalendarReader() {}

    static Calendar read(Header header, Rows rows, Value calendar, List<Dimension.Hierarchy> hierarchies) {
        DateRange range = DateRange.read(calendar, Source.Step.DAY);
        List<Value> holidays = calendar.items(HOLIDAYS);
        return new Calendar(
                header,
                rows,
                range.from(),
                range.to(),
                calendar.choice(WEEK_START, DayOfWeek.MONDAY),
                calendar.find(LOCALE).map(CalendarReader::locale).orElse(Locale.ENGLISH),
                calendar.find(FISCAL).map(CalendarReader::fiscal).orElse(null),
                holidays.stream()
                        .filter(item -> !item.isMap())
                        .map(Value::located)
                        .toList(),
                holidays.stream()
                        .filter(Value::isMap)
                        .map(item -> item.require(OBJECT).object())
                        .toList(),
                calendar.columnEntries(PERIODS).stream()
                        .map(period -> new Calendar.Period(
                                period.name().column(),
                                period.value().require(OBJECT).object()))
                        .toList(),
                hierarchies);
    }

    private static Locale locale(Value value) {
        Locale locale = Locale.forLanguageTag(value.text().replace('_', '-'));
        if (Arrays.stream(Locale.getAvailableLocales())
                .noneMatch(known ->
                        !known.getLanguage().isEmpty() && known.getLanguage().equals(locale.getLanguage()))) {
            throw value.error(
                    "Unknown locale '" + value.shown() + "'.", "Write a language tag, such as en, es or pt-BR.");
        }
        return locale;
    }

    private static Calendar.Fiscal fiscal(Value fiscal) {
        Value start = fiscal.require(START_MONTH);
        Month month = Character.isLetter(start.text().charAt(0))
                ? start.choice(Month.values())
                : Month.of(start.integer(1, Month.values().length));
        if (!fiscal.has(WEEKS)) {
            fiscal.refuse(
                    List.of(ENDS_ON, RULE), "needs 'weeks'.", "Add a pattern such as 'weeks: 4-5-4', or remove it.");
        }
        Optional<Calendar.Weeks> weeks = fiscal.find(WEEKS)
                .map(pattern -> new Calendar.Weeks(
                        Arrays.stream(pattern.word(PATTERNS.words()).split("-"))
                                .map(Integer::valueOf)
                                .toList(),
                        fiscal.choice(ENDS_ON, DayOfWeek.SATURDAY),
                        !fiscal.says(RULE, "last")));
        return new Calendar.Fiscal(month, fiscal.says(NAMED_BY, "start"), weeks.orElse(null));
    }
}
