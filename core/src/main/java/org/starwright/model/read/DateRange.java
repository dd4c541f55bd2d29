package org.starwright.model.read;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.model.Source;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** The {@code from} and {@code to} of generated dates. */
record DateRange(LocalDate from, LocalDate to) {
    static final Key FROM = new Key("from", Shapes.TEXT, "The first date, such as 2002-01-01.");
    static final Key TO = new Key("to", Shapes.TEXT, "The last date, such as 2030-12-31.");

    private static final int MOST_DATES = 1_000_000;
    private static final int YEAR_DIGITS = 4;
    private static final Pattern DATE = Pattern.compile("(\\d{4,9})([-.])(\\d{1,2})\\2(\\d{1,2})");
    private static final String SPELLING = "Write year, month and day, as in 2002-01-31 or 2002.01.31.";

    static DateRange read(Value range, Source.Step every) {
        Value first = range.require(FROM);
        Value last = range.require(TO);
        LocalDate from = date(first);
        LocalDate to = date(last);
        if (from.isAfter(to)) {
            throw last.error("'from' (" + first.shown() + ") is after 'to' (" + last.shown() + ").", "Swap them.");
        }
        // Only days can pass the limit within the years 1 to 9999.
        if (every == Source.Step.DAY && ChronoUnit.DAYS.between(from, to) >= MOST_DATES) {
            throw last.error(
                    String.format(
                            Locale.ROOT,
                            "From %s to %s passes the limit of %,d generated dates.",
                            first.shown(),
                            last.shown(),
                            MOST_DATES),
                    "Check the years.");
        }
        return new DateRange(from, to);
    }

    private static LocalDate date(Value value) {
        Matcher parts = DATE.matcher(value.text());
        if (!parts.matches()) {
            throw value.error("'" + value.shown() + "' is not a date.", SPELLING);
        }
        String year = parts.group(1);
        if (year.length() > YEAR_DIGITS) {
            throw value.error(
                    "The year of '" + value.shown() + "' has more than four digits, which is likely a slip.",
                    value.scalar().isSecret() ? SPELLING : "Did you mean " + likelyYear(year) + "?");
        }
        try {
            LocalDate date = LocalDate.of(
                    Integer.parseInt(year), Integer.parseInt(parts.group(3)), Integer.parseInt(parts.group(4)));
            if (date.getYear() == 0) {
                throw value.error("There is no year 0.", SPELLING);
            }
            return date;
        } catch (DateTimeException e) {
            throw value.error("There is no day '" + value.shown() + "'.", SPELLING);
        }
    }

    /** The usual slip is a key that was struck twice. */
    private static String likelyYear(String typed) {
        return typed.replaceFirst("(\\d)\\1", "$1").substring(0, YEAR_DIGITS);
    }
}
