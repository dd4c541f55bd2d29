package org.starwright.engine.duckdb;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.starwright.sql.Sql;

/** Reads text by a Java date pattern with {@code strptime}, closing the gaps where that is more lenient. */
final class DuckDbDatePattern {
    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
    private static final Pattern OPTIONAL = Pattern.compile("\\[([^\\[\\]]*)]");
    private static final Pattern YEAR_LAST = Pattern.compile("%[dm]([-/.])%[dm]\\1%Y");
    private static final Pattern ADJOINING_NUMBERS = Pattern.compile("%[YymdHIMS]%[YymdHIMS]");
    private static final int MOST_OPTIONAL_SECTIONS = 5;

    private DuckDbDatePattern() {}

    /** A piece of a pattern as {@code strptime} spells it, and the regular expression for its text. */
    private record Piece(String format, String shape) {}

    static String parse(String text, String pattern) {
        if (pattern.chars().filter(character -> character == '[').count() > MOST_OPTIONAL_SECTIONS) {
            throw new IllegalArgumentException("it has more than " + MOST_OPTIONAL_SECTIONS + " optional sections");
        }
        Matcher optional = OPTIONAL.matcher(pattern);
        if (optional.find()) {
            return "coalesce(%s, %s)"
                    .formatted(parse(text, optional.replaceFirst("$1")), parse(text, optional.replaceFirst("")));
        }
        List<Piece> pieces = TOKEN.matcher(pattern)
                .results()
                .map(token -> piece(token.group()))
                .toList();
        String format = pieces.stream().map(Piece::format).collect(Collectors.joining());
        if (!format.matches("(?s).*%[a-zA-Z].*")) {
            throw new IllegalArgumentException("it has no field of a date or time");
        }
        if (format.contains("%I") && !format.contains("%p")) {
            throw new IllegalArgumentException("'h' counts the hours to 12, and needs 'a' for AM and PM");
        }
        return "CASE WHEN %s THEN %s END".formatted(guard(text, format, pieces), parsed(text, format));
    }

    private static String parsed(String text, String format) {
        String prepared = format.contains("%f") ? "regexp_replace(%s, '([.,]\\d{6})0+', '\\1')".formatted(text) : text;
        if (format.contains("%z")) {
            prepared = "regexp_replace(%s, '(Z|UTC|GMT)$', '+00')".formatted(prepared);
        }
        String parsed = "TRY_CAST(try_strptime(%s, %s) AS TIMESTAMP)".formatted(prepared, Sql.literal(format));
        // In Java a two-digit year lies between 2000 and 2099.
        return format.contains("%y")
                ? "%1$s + to_years(CASE WHEN year(%1$s) < 2000 THEN 100 ELSE 0 END)".formatted(parsed)
                : parsed;
    }

    /** {@code strptime} takes words such as {@code epoch}, years of any length, and numbers that run together. */
    private static String guard(String text, String format, List<Piece> pieces) {
        Matcher common = YEAR_LAST.matcher(format);
        if (common.matches()) {
            // Several times faster than a regular expression.
            return "%1$s LIKE '%%%2$s____' AND %1$s NOT LIKE '%%%2$s__' AND %1$s NOT LIKE '%%%2$s_' AND NOT contains(%1$s, ' ')"
                    .formatted(text, common.group(1));
        }
        String shape = pieces.stream().map(Piece::shape).collect(Collectors.joining());
        boolean fixedWidth = ADJOINING_NUMBERS.matcher(format).find();
        return "regexp_full_match(%s, %s, 'i')"
                .formatted(text, Sql.literal(fixedWidth ? shape.replace("{1,2}", "{2}") : shape));
    }

    private static Piece piece(String token) {
        int length = token.length();
        return switch (token.charAt(0)) {
            case '\'' ->
                literal(length <= 2 ? "'" : token.substring(1, length - 1).replace("''", "'"));
            case 'y', 'u' -> length == 2 ? new Piece("%y", "\\d{2}") : new Piece("%Y", "\\d{4}");
            case 'M', 'L' -> length <= 2 ? number("%m") : word(length == 3 ? "%b" : "%B");
            case 'd' -> number("%d");
            case 'D' -> new Piece("%j", "\\d{1,3}");
            case 'E' -> word(length <= 3 ? "%a" : "%A");
            case 'H' -> number("%H");
            case 'h' -> number("%I");
            case 'a' -> word("%p");
            case 'm' -> number("%M");
            case 's' -> number("%S");
            case 'S' -> new Piece("%f", "\\d+");
            case 'X', 'x', 'Z', 'z' -> new Piece("%z", "(Z|UTC|GMT|[-+]\\d\\d(:?\\d\\d)?)");
            default -> {
                if (token.matches("[A-Za-z]+")) {
                    throw new IllegalArgumentException("'" + token + "' is not supported");
                }
                yield literal(token);
            }
        };
    }

    private static Piece number(String format) {
        return new Piece(format, "\\d{1,2}");
    }

    private static Piece word(String format) {
        return new Piece(format, "[a-z]+");
    }

    private static Piece literal(String text) {
        return new Piece(text.replace("%", "%%"), text.replaceAll("\\p{Punct}", "\\\\$0"));
    }
}
