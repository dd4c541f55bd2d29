package org.starwright.engine.duckdb;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.starwright.sql.Sql;

/** Reads text by a Java date pattern with {@code strptime}, closing the gaps where that is more lenient. */
final class DuckDbDatePattern {
    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
    private static final Pattern OPTIONAL = Pattern.compile("\\[([^\\[\\]]*)]");
    private static final int MOST_OPTIONAL_SECTIONS = 5;

    private DuckDbDatePattern() {}

    static String parse(String text, String pattern) {
        if (pattern.chars().filter(character -> character == '[').count() > MOST_OPTIONAL_SECTIONS) {
            throw new IllegalArgumentException("it has more than " + MOST_OPTIONAL_SECTIONS + " optional sections");
        }
        Matcher optional = OPTIONAL.matcher(pattern);
        if (optional.find()) {
            return "coalesce(%s, %s)"
                    .formatted(parse(text, optional.replaceFirst("$1")), parse(text, optional.replaceFirst("")));
        }
        String format = TOKEN.matcher(pattern)
                .results()
                .map(token -> specifier(token.group()))
                .collect(Collectors.joining());
        String prepared = text;
        if (format.contains("%f")) {
            prepared = "regexp_replace(%s, '([.,]\\d{6})0+', '\\1')".formatted(prepared);
        }
        if (format.contains("%z")) {
            prepared = "regexp_replace(%s, '(Z|UTC|GMT)$', '+00')".formatted(prepared);
        }
        String parsed = "try_strptime(%s, %s)".formatted(prepared, Sql.literal(format));
        if (format.contains("%z")) {
            parsed = "TRY_CAST(" + parsed + " AS TIMESTAMP)";
        }
        return "CASE WHEN %s THEN %s END"
                .formatted(guard(text, pattern, format), format.contains("%y") ? inThisCentury(parsed) : parsed);
    }

    /** {@code strptime} takes words such as {@code epoch}, years of any length, and numbers that run together. */
    private static String guard(String text, String pattern, String format) {
        if (format.matches("(%[YymdHMS])+") && pattern.matches("(yy|uu|MM|dd|HH|mm|ss)+")) {
            return "regexp_full_match(%s, '\\d{%s}')".formatted(text, pattern.length());
        }
        if (format.matches("%[dm]([-/.])%[dm]\\1%Y")) {
            return "%1$s[-5] = '%2$s' AND NOT contains(%1$s, ' ') AND %1$s[-3] <> '%2$s' AND %1$s[-2] <> '%2$s'"
                    .formatted(text, format.charAt(2));
        }
        String shape = format.contains("%Y") ? "(^|[^-+\\d]|\\w-)\\d{4}" : "\\d";
        return "regexp_matches(%s, '%s')".formatted(text, shape);
    }

    private static String inThisCentury(String parsed) {
        return "%1$s + to_years(CASE WHEN year(%1$s) < 2000 THEN 100 ELSE 0 END)".formatted(parsed);
    }

    private static String specifier(String token) {
        int length = token.length();
        return switch (token.charAt(0)) {
            case '\'' ->
                length <= 2
                        ? "'"
                        : token.substring(1, length - 1).replace("''", "'").replace("%", "%%");
            case 'y', 'u' -> length == 2 ? "%y" : "%Y";
            case 'M', 'L' -> length <= 2 ? "%m" : length == 3 ? "%b" : "%B";
            case 'd' -> "%d";
            case 'D' -> "%j";
            case 'E' -> length <= 3 ? "%a" : "%A";
            case 'H' -> "%H";
            case 'h' -> "%I";
            case 'a' -> "%p";
            case 'm' -> "%M";
            case 's' -> "%S";
            case 'S' -> "%f";
            case 'X', 'x', 'Z', 'z' -> "%z";
            case '%' -> "%%";
            default -> {
                if (token.matches("[A-Za-z]+")) {
                    throw new IllegalArgumentException("'" + token + "' is not supported");
                }
                yield token;
            }
        };
    }
}
