package org.starwright.engine.duckdb;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.engine.DatePattern;
import org.starwright.sql.Sql;

/** Reads text by a Java date pattern with {@code strptime}, closing the gaps where that is more lenient. */
final class DuckDbDatePattern {
    private static final Pattern YEAR_LAST = Pattern.compile("%[dm]([-/.])%[dm]\\1%Y");

    private DuckDbDatePattern() {}

    static String parse(String text, String pattern) {
        List<DatePattern> ways = DatePattern.alternatives(pattern);
        String parsed = Sql.list(
                ways, way -> "CASE WHEN %s THEN %s END".formatted(guard(text, way), parsed(text, way.format())));
        return ways.size() == 1 ? parsed : "coalesce(" + parsed + ")";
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
    private static String guard(String text, DatePattern pattern) {
        Matcher common = YEAR_LAST.matcher(pattern.format());
        if (common.matches()) {
            // Several times faster than a regular expression.
            return "%1$s LIKE '%%%2$s____' AND %1$s NOT LIKE '%%%2$s__' AND %1$s NOT LIKE '%%%2$s_' AND NOT contains(%1$s, ' ')"
                    .formatted(text, common.group(1));
        }
        String matches = "regexp_full_match(%s, %s, 'i')";
        String guard = matches.formatted(text, Sql.literal(pattern.shape(DatePattern.Piece::shape)));
        if (!pattern.format().contains("%j")) {
            return guard;
        }
        // It also takes day 366 of a common year, for the first of the next.
        String lastDay = pattern.shape(piece -> piece.format().equals("%j") ? "366" : piece.shape());
        return "%s AND NOT (%s AND dayofyear(%s) = 1)"
                .formatted(guard, matches.formatted(text, Sql.literal(lastDay)), parsed(text, pattern.format()));
    }
}
