package org.starwright.spark.files;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.spark.tasks.Texts;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** Values as DuckDB spells them in text files. */
final class Spellings {
    /** In JSON, a decimal of up to this many digits is spelt as a double. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private static final int LEAST_PLAIN_EXPONENT = -6;
    private static final int MOST_PLAIN_EXPONENT = 20;

    private Spellings() {}

    /** Null is an empty field, so the empty text is quoted. */
    static String field(@Nullable Object value, SqlType type, char delimiter) {
        if (value instanceof String text) {
            return text.isEmpty() || text.indexOf(delimiter) >= 0 || StringUtils.containsAny(text, '"', '#', '\r', '\n')
                    ? '"' + text.replace("\"", "\"\"") + '"'
                    : text;
        }
        if (value instanceof BigDecimal number && type.size() == type.scale()) {
            return number.toPlainString().replace("0.", ".");
        }
        return value instanceof Double number ? Texts.ofDouble(number).toString() : plain(value);
    }

    static String json(@Nullable Object value, SqlType type) {
        if (value instanceof Double || (value instanceof BigDecimal && type.size() <= DIGITS_OF_A_DOUBLE)) {
            return json(((Number) value).doubleValue());
        }
        if (value == null) {
            return "null";
        }
        return value instanceof Number || value instanceof Boolean ? plain(value) : json(plain(value));
    }

    static String json(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    private static String json(double number) {
        if (number == 0 || !Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal digits = Texts.shortest(number);
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= LEAST_PLAIN_EXPONENT && exponent <= MOST_PLAIN_EXPONENT
                ? digits.setScale(Math.max(1, digits.scale())).toPlainString()
                : digits.movePointLeft(exponent).toPlainString() + "e" + exponent;
    }

    private static String plain(@Nullable Object value) {
        if (value instanceof LocalDateTime time) {
            return plain(time.toLocalDate()) + " " + Values.text(time.toLocalTime());
        }
        if (value instanceof LocalDate day) {
            return day.getYear() > 0
                    ? StringUtils.stripStart(day.toString(), "+")
                    : StringUtils.leftPad(Integer.toString(1 - day.getYear()), 4, '0')
                            + StringUtils.right(day.toString(), 6) + " (BC)";
        }
        return Values.text(value);
    }
}
