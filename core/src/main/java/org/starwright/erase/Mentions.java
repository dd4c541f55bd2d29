package org.starwright.erase;

import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Finds values in longer text: as whole words, and in any case. */
final class Mentions {
    /** What stands in place of a text that held erased values. */
    static final String ERASED = "(erased)";

    private static final String BEFORE = "(?is)(?:.*[^\\p{L}\\p{N}])?(?:";
    private static final String AFTER = ")(?:[^\\p{L}\\p{N}].*)?";

    private Mentions() {}

    /** An expression that matches the whole of a text which mentions one of the values, in Java and in the engine. */
    static String regex(Collection<String> values) {
        return BEFORE
                + values.stream()
                        .map(value -> value.replaceAll("\\p{Punct}", "\\\\$0"))
                        .collect(Collectors.joining("|"))
                + AFTER;
    }

    static boolean in(String text, Collection<String> values) {
        return !values.isEmpty()
                && Pattern.compile(regex(values), Pattern.UNICODE_CASE)
                        .matcher(text)
                        .matches();
    }

    /** Holds where the column mentions one of the values. */
    static String in(Engine engine, String column, Collection<String> values) {
        return values.isEmpty()
                ? "false"
                : "coalesce(%s, false)"
                        .formatted(engine.dialect().matches(Sql.cast(Sql.name(column), SqlType.TEXT), regex(values)));
    }

    /** Holds where the column is one of the values. */
    static String exactly(String column, Collection<String> values) {
        return values.isEmpty()
                ? "false"
                : "coalesce(%s IN (%s), false)"
                        .formatted(Sql.cast(Sql.name(column), SqlType.TEXT), Sql.list(values, Sql::literal));
    }
}
