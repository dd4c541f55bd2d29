package org.starwright.spark.tasks;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Functions on text that SQL calls, where Spark's own are missing or take more than they should. */
public final class Texts {
    private static final String DAY = "\\d{1,6}-\\d\\d?-\\d\\d?";
    private static final Pattern MOMENT =
            Pattern.compile("\\s*" + DAY + "([ T]\\d\\d?:\\d\\d?(:\\d\\d?(\\.\\d*)?)?)?\\s*");
    private static final Pattern NUMBER =
            Pattern.compile("\\s*[-+]?(\\d{1,40}\\.?\\d{0,400}|\\.\\d{1,400})([eE][-+]?\\d{1,3})?\\s*");
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final Pattern REPLACEMENT = Pattern.compile("\\\\[\\d\\\\]|[$\\\\]");
    private static final int MOST_PATTERNS = 1000;
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    private Texts() {}

    /** A regular expression in which, as in DuckDB's, only a line feed ends a line and any letter has a case. */
    static Pattern compiled(String regex) {
        if (PATTERNS.size() > MOST_PATTERNS) {
            PATTERNS.clear();
        }
        return PATTERNS.computeIfAbsent(
                regex, text -> Pattern.compile(text, Pattern.UNIX_LINES | Pattern.UNICODE_CASE));
    }

    public static boolean matches(UTF8String text, UTF8String regex) {
        return compiled(regex.toString()).matcher(text.toString()).matches();
    }

    /** The replacement names a group as {@code \1}. The option {@code g} replaces every match, and {@code i} ignores case. */
    public static UTF8String replace(UTF8String text, UTF8String regex, UTF8String replacement, UTF8String options) {
        String flags = options.toString();
        String javaReplacement = REPLACEMENT
                .matcher(replacement.toString())
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group().length() == 1
                                ? "\\" + found.group()
                                : found.group().endsWith("\\")
                                        ? found.group()
                                        : "$" + found.group().charAt(1)));
        Matcher matcher = compiled((flags.contains("i") ? "(?i)" : "") + regex).matcher(text.toString());
        return UTF8String.fromString(
                flags.contains("g") ? matcher.replaceAll(javaReplacement) : matcher.replaceFirst(javaReplacement));
    }

    public static UTF8String withoutAccents(UTF8String text) {
        String bare = MARKS.matcher(Normalizer.normalize(text.toString(), Normalizer.Form.NFD))
                .replaceAll("");
        return UTF8String.fromString(Normalizer.normalize(bare, Normalizer.Form.NFC));
    }

    public static UTF8String composed(UTF8String text) {
        return UTF8String.fromString(Normalizer.normalize(text.toString(), Normalizer.Form.NFC));
    }

    /** The text if it is a whole date, perhaps with a time. Spark would also take a year alone, or drop what follows. */
    public static @Nullable UTF8String moment(UTF8String text, boolean orNull) {
        return isPlainDay(text) || MOMENT.matcher(text.toString()).matches() ? text : refuse(text, "date", orNull);
    }

    private static boolean isPlainDay(UTF8String text) {
        return text.numBytes() == "yyyy-MM-dd".length()
                && text.getByte(4) == '-'
                && text.getByte(7) == '-'
                && areDigits(text, 0, 4)
                && areDigits(text, 5, 7)
                && areDigits(text, 8, 10);
    }

    /** The digits of the whole number that is nearest to the one which the text spells. */
    public static @Nullable UTF8String whole(UTF8String text, boolean orNull) {
        if (text.numBytes() > 0 && areDigits(text, 0, text.numBytes())) {
            return text;
        }
        String number = text.toString();
        return NUMBER.matcher(number).matches()
                ? UTF8String.fromString(new BigDecimal(number.strip())
                        .setScale(0, RoundingMode.HALF_UP)
                        .toPlainString())
                : refuse(text, "number", orNull);
    }

    private static boolean areDigits(UTF8String text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text.getByte(at) < '0' || text.getByte(at) > '9') {
                return false;
            }
        }
        return true;
    }

    private static @Nullable UTF8String refuse(UTF8String text, String what, boolean orNull) {
        if (orNull) {
            return null;
        }
        throw new IllegalArgumentException("Conversion Error: '" + text + "' is no " + what);
    }

    /** A double as DuckDB prints it, such as {@code 0.0001}, {@code 1e-05} and {@code inf}. */
    public static UTF8String ofDouble(double number) {
        if (!Double.isFinite(number) || number == 0) {
            return UTF8String.fromString(
                    Double.toString(number).replace("Infinity", "inf").replace("NaN", "nan"));
        }
        BigDecimal digits = shortest(number);
        int exponent = digits.precision() - digits.scale() - 1;
        return UTF8String.fromString(
                exponent >= -4 && exponent < 16
                        ? digits.setScale(Math.max(1, digits.scale())).toPlainString()
                        : String.format(
                                Locale.ROOT,
                                "%se%+03d",
                                digits.movePointLeft(exponent).toPlainString(),
                                exponent));
    }

    /** The fewest digits that tell a finite double from all others, which Java 17 does not always print. */
    public static BigDecimal shortest(double number) {
        BigDecimal digits = new BigDecimal(NumberOutput.toString(number, true)).stripTrailingZeros();
        if (digits.precision() != 2) {
            return digits;
        }
        // The library never gives fewer than two.
        BigDecimal one = digits.round(new MathContext(1));
        return one.doubleValue() == number ? one.stripTrailingZeros() : digits;
    }
}
