package org.starwright.sql;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Spells values as Starwright prints them, whatever the machine's locale. */
public final class Values {
    private Values() {}

    /** Such as {@code true}, {@code 2024-05-01} and {@code 2024-05-01 12:00:00}. Null is the empty text. */
    public static String text(@Nullable Object value) {
        if (value == null) {
            return "";
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            double size = Math.abs(number);
            return size == 0 || (size >= 1e-6 && size < 1e21)
                    ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                    : number.toString();
        }
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + text(time.toLocalTime());
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value.toString();
    }
}
