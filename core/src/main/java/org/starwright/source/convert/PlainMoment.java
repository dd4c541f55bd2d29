package org.starwright.source.convert;

import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Pattern;
import org.starwright.sql.SqlType;

/**
 * A date in numbers, perhaps with a time of day and never with a zone.
 *
 * @param steps the pattern, with one letter for each field
 */
record PlainMoment(SqlType type, String steps, boolean padded, boolean isIsoDate) implements PlainForm {
    private static final Pattern DAY =
            Pattern.compile("yyyyMMdd|yyyy([-/.])MM?\\1dd?|dd?([-/.])MM?\\2yyyy|MM?([-/.])dd?\\3yyyy");
    private static final Pattern MOMENT = Pattern.compile("(?:" + DAY + ")(?: |'T')HH?:mm(?::ss(?:\\.S+)?)?");

    /** Readers of Parquet disagree about the calendar before this year. */
    private static final int FIRST_YEAR = 1900;

    /** Each month's first day, in days since 1970, once any thread has needed it. */
    private static final int[] MONTH_STARTS = new int[(10_000 - FIRST_YEAR) * 12 + 1];

    private static final int ISO_LENGTH = Moments.ISO_DATE.length();

    private static final int FRACTION_DIGITS = 6;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long SECONDS_PER_DAY = 86_400;

    static Optional<PlainForm> of(SqlType type, String pattern) {
        boolean plain = DAY.matcher(pattern).matches()
                || (type.is(SqlType.Kind.TIMESTAMP) && MOMENT.matcher(pattern).matches());
        String steps = pattern.replace("'", "").replaceAll("(\\w)\\1+", "$1");
        return plain
                ? Optional.of(new PlainMoment(
                        type,
                        steps,
                        pattern.contains("MM") || pattern.contains("dd"),
                        pattern.equals(Moments.ISO_DATE)))
                : Optional.empty();
    }

    @Override
    public long read(byte[] bytes, int from, int to) {
        if (isIsoDate && to - from == ISO_LENGTH && bytes[from + 4] == '-' && bytes[from + 7] == '-') {
            long head = Digits.at(bytes, from);
            long digits = (head & 0xffff_ffffL)
                    | ((head >>> 8) & 0xffff_0000_0000L)
                    | (Digits.at(bytes, from + 2) & (-1L << 48));
            int day = (int) Digits.value(digits);
            return Digits.areAll(digits) ? moment(day / 10_000, day / 100 % 100, day % 100, 0) : NOT_PLAIN;
        }
        return readEach(bytes, from, to);
    }

    private long readEach(byte[] bytes, int from, int to) {
        int year = 0;
        int month = 0;
        int day = 0;
        long micros = 0;
        int at = from;
        for (int index = 0; index < steps.length(); index++) {
            char step = steps.charAt(index);
            if (step < 'A' || step == 'T') {
                if (at == to || bytes[at++] != step) {
                    return NOT_PLAIN;
                }
                continue;
            }
            int start = at;
            int stop = Math.min(to, at + (step == 'y' ? 4 : step == 'S' ? FRACTION_DIGITS : 2));
            int value = 0;
            for (; at < stop && (char) (bytes[at] - '0') <= 9; at++) {
                value = value * 10 + bytes[at] - '0';
            }
            int digits = at - start;
            if (digits < 2 && (digits == 0 || step == 'm' || step == 's' || (padded && step != 'S'))) {
                return NOT_PLAIN;
            }
            if (step == 'y') {
                year = value;
            } else if (step == 'M') {
                month = value;
            } else if (step == 'd') {
                day = value;
            } else if (step == 'S') {
                micros += value * (long) Math.pow(10, FRACTION_DIGITS - digits);
            } else if (value < (step == 'H' ? 24 : 60)) {
                micros += value * MICROS_PER_SECOND * (step == 'H' ? 3600 : step == 'm' ? 60 : 1);
            } else {
                return NOT_PLAIN;
            }
        }
        return at < to ? NOT_PLAIN : moment(year, month, day, micros);
    }

    private long moment(int year, int month, int day, long micros) {
        int months = (year - FIRST_YEAR) * 12 + month - 1;
        if (year < FIRST_YEAR || month < 1 || month > 12 || day < 1 || day > start(months + 1) - start(months)) {
            return NOT_PLAIN;
        }
        long days = start(months) + day - 1L;
        return type.is(SqlType.Kind.DATE) ? days : days * SECONDS_PER_DAY * MICROS_PER_SECOND + micros;
    }

    private static int start(int month) {
        if (MONTH_STARTS[month] == 0) {
            MONTH_STARTS[month] =
                    (int) LocalDate.of(FIRST_YEAR, 1, 1).plusMonths(month).toEpochDay();
        }
        return MONTH_STARTS[month];
    }
}
