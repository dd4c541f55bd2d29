package org.starwright.source.convert;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the Java pattern in which a date, a timestamp or a time of day is spelt. Years always have four digits. */
public final class Moments {
    public static final String ISO_DATE = "yyyy-MM-dd";
    public static final String ISO_TIMESTAMP = "yyyy-MM-dd HH:mm:ss";

    /** A regular expression for a date whose year is too long, with or without a time. */
    public static final String LONG_YEAR =
            "(\\d{5,9}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{5,9})([ T].*)?";

    public static final String LONG_YEAR_REASON = "has a year of more than four digits, which is likely a slip";

    /** What text that is already in the engine may be spelt in. */
    static final List<String> PLAIN_MOMENTS = List.of(ISO_DATE, ISO_TIMESTAMP, "yyyyMMdd");

    private static final String TIME =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:(?<point>[.,])(?<fraction>\\d{1,9}))?)?(?:(?<gap> ?)(?<half>[AaPp][Mm]))?";
    private static final Pattern TIME_ALONE = Pattern.compile(TIME);
    private static final Pattern TIME_AFTER_DATE = Pattern.compile(
            "(?<joint>T|,? )" + TIME + "(?:(?<zoneGap> ?)(?<zone>Z|UTC|GMT|[-+](?:0\\d|1[0-4])(?::?[0-5]\\d)?))?");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})()(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.]|\\. )(\\d\\d?)\\2(\\d{4})");
    private static final Pattern DAY_AND_NAME =
            Pattern.compile("(\\d\\d?)([-/ ]?|\\. )([A-Za-z]{3,9})([-/ ]?|, )(\\d{4})");
    private static final Pattern NAME_AND_DAY =
            Pattern.compile("([A-Za-z]{3,9})([-/ ]|\\. )(\\d\\d?)([-/ ]|, ?)(\\d{4})");
    private static final Pattern WEEKDAY =
            Pattern.compile("(?i)(?:(mon|tue|wed|thu|fri|sat|sun)|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(,? )");
    private static final int LONGEST = 64;
    private static final int KEPT_FRACTION_DIGITS = 6;

    private Moments() {}

    /**
     * One way to read a value.
     *
     * @param needs the order of day and month that it assumes, if any
     * @param date null for a time of day
     * @param timed whether it has a time of day
     * @param midnight whether a date holds it without loss
     */
    public record Form(
            String pattern,
            @Nullable Convention needs,
            @Nullable LocalDate date,
            boolean timed,
            boolean midnight) {}

    /** Every way to read the text: none, one, or one for each order of day and month. */
    public static List<Form> read(String text, boolean declared, boolean round) {
        if (text.length() > LONGEST) {
            return List.of();
        }
        Matcher time = TIME_ALONE.matcher(text);
        if (time.matches()) {
            String pattern = timePattern(time, round);
            return pattern == null ? List.of() : List.of(new Form(pattern, null, null, true, false));
        }
        Matcher weekday = WEEKDAY.matcher(text);
        if (weekday.lookingAt()) {
            String prefix = (weekday.group(1) == null ? "EEEE" : "EEE") + weekday.group(2);
            return read(text.substring(weekday.end()), declared, round).stream()
                    .filter(form -> form.date() != null)
                    .map(form ->
                            new Form(prefix + form.pattern(), form.needs(), form.date(), form.timed(), form.midnight()))
                    .toList();
        }
        List<Form> forms = new ArrayList<>();
        for (Day day : days(text, declared)) {
            Form form = withTime(day, text, round);
            if (form != null) {
                forms.add(form);
            }
        }
        return forms;
    }

    private record Day(String pattern, @Nullable Convention needs, int year, int month, int day, int end) {
        boolean exists() {
            return year > 0
                    && month >= 1
                    && month <= 12
                    && YearMonth.of(year, month).isValidDay(day);
        }
    }

    private static List<Day> days(String text, boolean declared) {
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.lookingAt() || (declared && date.usePattern(COMPACT).matches())) {
            String between = date.group(2);
            String pattern = date.end() == ISO_DATE.length() || between.isEmpty() ? "yyyy_MM_dd" : "yyyy_M_d";
            return List.of(new Day(
                    pattern.replace("_", between),
                    null,
                    number(date, 1),
                    number(date, 3),
                    number(date, 4),
                    date.end()));
        }
        if (date.usePattern(YEAR_LAST).lookingAt()) {
            String between = date.group(2);
            return List.of(
                    new Day(
                            "d_M_yyyy".replace("_", between),
                            Convention.DAY_FIRST,
                            number(date, 4),
                            number(date, 3),
                            number(date, 1),
                            date.end()),
                    new Day(
                            "M_d_yyyy".replace("_", between),
                            Convention.MONTH_FIRST,
                            number(date, 4),
                            number(date, 1),
                            number(date, 3),
                            date.end()));
        }
        if (date.usePattern(DAY_AND_NAME).lookingAt()) {
            String pattern = "d" + date.group(2) + monthLetters(date.group(3)) + date.group(4) + "yyyy";
            return List.of(new Day(pattern, null, number(date, 5), month(date.group(3)), number(date, 1), date.end()));
        }
        if (date.usePattern(NAME_AND_DAY).lookingAt()) {
            String pattern = monthLetters(date.group(1)) + date.group(2) + "d" + date.group(4) + "yyyy";
            return List.of(new Day(pattern, null, number(date, 5), month(date.group(1)), number(date, 3), date.end()));
        }
        return List.of();
    }

    private static @Nullable Form withTime(Day day, String text, boolean round) {
        if (!day.exists()) {
            return null;
        }
        LocalDate date = LocalDate.of(day.year(), day.month(), day.day());
        if (day.end() == text.length()) {
            return new Form(day.pattern(), day.needs(), date, false, true);
        }
        Matcher time = TIME_AFTER_DATE.matcher(text).region(day.end(), text.length());
        String clock = time.matches() ? timePattern(time, round) : null;
        if (clock == null) {
            return null;
        }
        boolean zoned = time.group("zone") != null;
        String pattern = day.pattern()
                + time.group("joint").replace("T", "'T'")
                + clock
                + (zoned ? time.group("zoneGap") + "XXX" : "");
        boolean midnight = text.substring(time.start("hour")).matches("0?0:00(:00([.,]0+)?)?|12:00(:00)? ?[Aa][Mm]");
        return new Form(pattern, day.needs(), date, true, midnight);
    }

    private static @Nullable String timePattern(Matcher time, boolean round) {
        int hour = Integer.parseInt(time.group("hour"));
        boolean halves = time.group("half") != null;
        String second = time.group("second");
        String fraction = time.group("fraction");
        if ((halves ? hour < 1 || hour > 12 : hour > 23)
                || time.group("minute").charAt(0) > '5'
                || (second != null && second.charAt(0) > '5')
                || (!round
                        && fraction != null
                        && fraction.length() > KEPT_FRACTION_DIGITS
                        && Integer.parseInt(fraction.substring(KEPT_FRACTION_DIGITS)) != 0)) {
            return null;
        }
        return (halves ? "h" : time.group("hour").length() == 1 ? "H" : "HH")
                + ":mm"
                + (second == null ? "" : ":ss")
                + (fraction == null ? "" : time.group("point") + "SSSSSS")
                + (halves ? time.group("gap") + "a" : "");
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }

    private static String monthLetters(String name) {
        return name.length() == 3 ? "MMM" : "MMMM";
    }

    /** The number of an English month, named in full or by three letters; else 0. */
    private static int month(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> upper.length() == 3
                        ? month.name().startsWith(upper)
                        : month.name().equals(upper))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }
}
