package org.starwright.studio.web;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Values;

/** Numbers and times as the pages spell them. */
public final class Words {
    private static final int LONGEST_VALUE = 1000;

    private Words() {}

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A measure's value, with its thousands marked and a floating-point one rounded. */
    public static String measure(@Nullable Object value) {
        if (!(value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            return Values.text(value);
        }
        BigDecimal exact = new BigDecimal(number.toString());
        int decimals = value instanceof Double
                ? (exact.abs().compareTo(BigDecimal.ONE) < 0 && exact.signum() != 0 ? 4 : 2)
                : Math.max(0, exact.scale());
        return String.format(Locale.ROOT, "%,." + decimals + "f", exact);
    }

    /** A time to the second, or a date for midnight. */
    public static String time(@Nullable Object value) {
        return value instanceof LocalDateTime time
                ? Values.text(time.toLocalTime().equals(LocalTime.MIDNIGHT) ? time.toLocalDate() : time.withNano(0))
                : Values.text(value);
    }

    /** The start of a value, which may be too long for a page. */
    public static String brief(@Nullable Object value) {
        String text = Values.text(value);
        return text.length() <= LONGEST_VALUE ? text : text.substring(0, LONGEST_VALUE) + "…";
    }

    public static String seconds(Duration duration) {
        return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
    }
}
