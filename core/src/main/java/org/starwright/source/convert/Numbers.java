package org.starwright.source.convert;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The spellings of numbers. The same regular expressions serve Java and the engine. */
public final class Numbers {
    private static final String SPACES = " '\u2019\u00a0\u202f\u2009";
    private static final Map<Convention, Pattern> DECLARED = compiled(true);
    private static final Map<Convention, Pattern> RECOGNISED = compiled(false);
    private static final int LONGEST = 400;

    private Numbers() {}

    private static Map<Convention, Pattern> compiled(boolean declared) {
        return Map.of(
                Convention.DECIMAL_POINT, Pattern.compile(regex(Convention.DECIMAL_POINT, declared)),
                Convention.DECIMAL_COMMA, Pattern.compile(regex(Convention.DECIMAL_COMMA, declared)));
    }

    /** Unless a number is declared, what may be a code is none: {@code 007}, {@code +44}, {@code 1E5}, {@code 1.}, {@code (1)}. */
    static String regex(@Nullable Convention convention, boolean declared) {
        String grouped = "[1-9]\\d{0,2}(?:[" + SPACES + "]\\d{3})+";
        if (convention == Convention.DECIMAL_POINT) {
            grouped += "|[1-9]\\d{0,2}(?:,\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}";
        } else if (convention == Convention.DECIMAL_COMMA) {
            grouped += "|[1-9]\\d{0,2}(?:\\.\\d{3})+";
        }
        String whole = "(?:" + (declared ? "\\d+|" : "0|[1-9]\\d*|") + grouped + ")";
        String exponent = "(?:[eE][-+]?\\d{1,3})?";
        String integer = declared ? "[-+\u2212]?" + whole + exponent : "[-\u2212]?" + whole + "(?:[eE][-+]\\d{1,3})?";
        if (convention == null) {
            return integer + (declared ? asInAccounts(whole) : "");
        }
        String mark = convention == Convention.DECIMAL_COMMA ? "," : "\\.";
        String fraction = whole + "?" + mark + "\\d+";
        return integer + "|[-+\u2212]?" + fraction + exponent + asInAccounts(fraction)
                + (declared ? "|[-+]?\\d+" + mark + asInAccounts(whole) : "");
    }

    /** Accounts write a negative number in brackets, or with the minus behind it. */
    private static String asInAccounts(String number) {
        return "|\\(" + number + "\\)|" + number + "-";
    }

    /** The characters that only group digits. */
    static String grouping(@Nullable Convention convention) {
        return SPACES + (convention == Convention.DECIMAL_COMMA ? "." : ",");
    }

    /** The number that the text spells, with the scale that it was written in; null if it spells none. */
    public static @Nullable BigDecimal read(String text, Convention convention, boolean declared) {
        if (text.length() > LONGEST
                || !Objects.requireNonNull((declared ? DECLARED : RECOGNISED).get(convention))
                        .matcher(text)
                        .matches()) {
            return null;
        }
        boolean negative = text.endsWith(")") || text.endsWith("-");
        String dropped = grouping(convention) + (negative ? "()-" : "");
        StringBuilder plain = new StringBuilder(negative ? "-" : "");
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (dropped.indexOf(character) < 0) {
                plain.append(character == ',' ? '.' : character == '\u2212' ? '-' : character);
            }
        }
        return new BigDecimal(plain.toString());
    }
}
