package org.starwright.btx;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.starwright.export.UnfitValue;
import org.starwright.sql.Values;

/**
 * Carries values to and from esProc's classes. It counts dates and times of day from midnights in the JVM's zone, so they
 * are laid off from the same midnights here, and the file comes out the same in every zone. A timestamp is an instant.
 */
@SuppressWarnings("JavaUtilDate")
final class BtxValues {
    private static final LocalDate FIRST_DAY = LocalDate.of(2000, 1, 1);
    private static final long FIRST_DAY_MILLIS = Date.valueOf(FIRST_DAY).getTime();
    private static final long MIDNIGHT_MILLIS = Time.valueOf(LocalTime.MIDNIGHT).getTime();
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    private static final int MOST_PLACES = 255;
    private static final int NANOS_PER_MILLI = 1_000_000;

    /** esProc shows earlier days by the Julian calendar. */
    private static final LocalDate GREGORIAN = LocalDate.of(1582, 10, 15);

    private BtxValues() {}

    static @Nullable Object stored(@Nullable Object value, String column, ZoneId zone) {
        if (value instanceof Long number) {
            return number == number.intValue() ? (Object) number.intValue() : number;
        }
        if (value instanceof BigDecimal number) {
            return withoutNegativeScale(number);
        }
        if (value instanceof Double number) {
            return wouldBeRounded(number) ? (Object) asDecimal(number, column) : number;
        }
        if (value instanceof LocalDate date) {
            requireGregorian(date, value, column);
            return new Date(FIRST_DAY_MILLIS + ChronoUnit.DAYS.between(FIRST_DAY, date) * DAY_MILLIS);
        }
        if (value instanceof LocalTime time) {
            requireMillis(time, value, column);
            return new Time(MIDNIGHT_MILLIS + time.toNanoOfDay() / NANOS_PER_MILLI);
        }
        if (value instanceof LocalDateTime time) {
            requireGregorian(time.toLocalDate(), value, column);
            requireMillis(time.toLocalTime(), value, column);
            ZonedDateTime zoned = time.atZone(zone);
            if (!zoned.toLocalDateTime().equals(time)) {
                throw new UnfitValue(column, value, "is a time that the clocks skip in " + zone);
            }
            return Timestamp.from(zoned.toInstant());
        }
        return value;
    }

    private static BigDecimal asDecimal(double number, String column) {
        BigDecimal decimal = withoutNegativeScale(BigDecimal.valueOf(number));
        if (decimal.scale() > MOST_PLACES) {
            throw new UnfitValue(column, number, "is too small for BTX");
        }
        return decimal;
    }

    private static BigDecimal withoutNegativeScale(BigDecimal number) {
        return number.scale() < 0 ? number.setScale(0) : number;
    }

    /** esProc shortens a double that lies very near a number of four decimal places, such as 0.1 + 0.2. */
    private static boolean wouldBeRounded(double number) {
        double nearest = Math.rint(number * 10_000) / 10_000;
        return number > 0 && number < Integer.MAX_VALUE && number != nearest && Math.abs(number - nearest) < 2e-6;
    }

    private static void requireGregorian(LocalDate date, Object value, String column) {
        if (date.isBefore(GREGORIAN) || date.getYear() > 9999) {
            throw new UnfitValue(column, value, "lies outside the dates of BTX, " + GREGORIAN + " to 9999-12-31");
        }
    }

    private static void requireMillis(LocalTime time, Object value, String column) {
        if (time.toNanoOfDay() % NANOS_PER_MILLI != 0) {
            throw new UnfitValue(column, value, "is finer than the milliseconds of BTX");
        }
    }

    static boolean isSingle(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof java.util.Date;
    }

    /** A single value as a text file would spell it. */
    static String text(@Nullable Object value) {
        if (value instanceof Date date) {
            return FIRST_DAY
                    .plusDays(Math.round((double) (date.getTime() - FIRST_DAY_MILLIS) / DAY_MILLIS))
                    .toString();
        }
        if (value instanceof Time time) {
            return Values.text(LocalTime.ofNanoOfDay(
                    Math.floorMod(time.getTime() - MIDNIGHT_MILLIS, DAY_MILLIS) * NANOS_PER_MILLI));
        }
        return value instanceof java.util.Date instant
                ? Instant.ofEpochMilli(instant.getTime()).toString()
                : Values.text(value);
    }
}
