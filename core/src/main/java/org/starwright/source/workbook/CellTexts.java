package org.starwright.source.workbook;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Values;

/** Spells a cell's value. A spreadsheet keeps dates as numbers, and only their format tells them apart. */
final class CellTexts {
    /** A spreadsheet shows 15 digits; those after them are the noise of binary fractions. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|e[-+]");
    private static final long MILLISECONDS_PER_DAY = 86_400_000;
    private static final int LAST_DAY = 2_957_003;
    private static final int MOST_PLACES = 400;

    /** The 1900 system counts a 29 February that never was. */
    private static final int FALSE_LEAP_DAY = 60;

    /** How a workbook spells a character that XML cannot hold, such as a carriage return. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private enum Style {
        NUMBER,
        ZERO_PADDED,
        DATE,
        TIMESTAMP,
        TIME
    }

    private final boolean from1904;
    private final char decimalMark;
    private final Map<Integer, Style> styles = new HashMap<>();

    CellTexts(boolean from1904, char decimalMark) {
        this.from1904 = from1904;
        this.decimalMark = decimalMark;
    }

    /** An error cell is its text, such as {@code #N/A}, as in a CSV file saved from the sheet. */
    String of(Cell cell, Runnable onFraction) {
        Object value = cell.getValue();
        if (!(value instanceof BigDecimal number)) {
            return value != null ? unescaped(value.toString()) : Objects.requireNonNullElse(cell.getRawValue(), "");
        }
        if (Math.abs((long) number.scale()) > MOST_PLACES) {
            return number.toString();
        }
        Integer id = cell.getDataFormatId();
        Style style =
                id == null ? Style.NUMBER : styles.computeIfAbsent(id, key -> style(key, cell.getDataFormatString()));
        if (style != Style.NUMBER
                && style != Style.ZERO_PADDED
                && number.signum() >= 0
                && number.doubleValue() < LAST_DAY + 1463) {
            return moment(number.doubleValue(), style);
        }
        BigDecimal shown = number.scale() > 0 ? number.round(SHOWN_DIGITS).stripTrailingZeros() : number;
        String text = shown.toPlainString();
        if (shown.scale() > 0) {
            onFraction.run();
            return text.replace('.', decimalMark);
        }
        return style == Style.ZERO_PADDED && shown.signum() >= 0
                ? "0".repeat(Math.max(0, cell.getDataFormatString().length() - text.length())) + text
                : text;
    }

    private static Style style(int id, @Nullable String format) {
        if (id == 22) {
            return Style.TIMESTAMP;
        }
        if ((id >= 18 && id <= 21) || (id >= 45 && id <= 47)) {
            return Style.TIME;
        }
        if ((id >= 14 && id <= 17) || (format == null && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58)))) {
            return Style.DATE;
        }
        if (format == null) {
            return Style.NUMBER;
        }
        String letters = DECORATION
                .matcher(format.toLowerCase(Locale.ROOT))
                .replaceAll("")
                .replace("am/pm", "");
        boolean timed = letters.matches(".*[hs].*");
        boolean dated = letters.matches(".*[yd].*") || (!timed && letters.contains("m"));
        if (dated || timed) {
            return !dated ? Style.TIME : timed ? Style.TIMESTAMP : Style.DATE;
        }
        return format.matches("00+") ? Style.ZERO_PADDED : Style.NUMBER;
    }

    private String moment(double serial, Style style) {
        long milliseconds = Math.round(serial * MILLISECONDS_PER_DAY);
        long days = milliseconds / MILLISECONDS_PER_DAY;
        LocalTime time = LocalTime.MIDNIGHT.plus(milliseconds % MILLISECONDS_PER_DAY, ChronoUnit.MILLIS);
        if (style == Style.TIME && days < FALSE_LEAP_DAY * 100) {
            return days == 0
                    ? Values.text(time)
                    : (days * 24 + time.getHour()) + Values.text(time).substring(2);
        }
        LocalDate date = from1904
                ? LocalDate.of(1904, 1, 1).plusDays(days)
                : LocalDate.of(1899, 12, days > FALSE_LEAP_DAY ? 30 : 31).plusDays(days);
        String day = !from1904 && days == FALSE_LEAP_DAY ? "1900-02-29" : date.toString();
        return style == Style.DATE && time.equals(LocalTime.MIDNIGHT) ? day : day + " " + Values.text(time);
    }

    private static String unescaped(String text) {
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
