package org.starwright.sql;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Quotes identifiers and literals. Text from users reaches SQL only through here. */
public final class Sql {
    private Sql() {}

    public static String name(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    public static String names(Collection<String> identifiers) {
        return list(identifiers, Sql::name);
    }

    public static String qualified(String alias, String identifier) {
        return alias + "." + name(identifier);
    }

    public static String qualified(String alias, Collection<String> identifiers) {
        return list(identifiers, identifier -> qualified(alias, identifier));
    }

    public static String literal(@Nullable String text) {
        return text == null ? "NULL" : "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'";
    }

    public static String literal(LocalDate date) {
        return "DATE '" + date + "'";
    }

    public static String literal(LocalDateTime time) {
        return "TIMESTAMP '" + Values.text(time) + "'";
    }

    public static String cast(String value, SqlType type) {
        return "CAST(" + value + " AS " + type.sql() + ")";
    }

    public static String as(String value, String identifier) {
        return value + " AS " + name(identifier);
    }

    /** The items' SQL, separated by commas. */
    public static <T> String list(Collection<T> items, Function<T, String> sql) {
        return items.stream().map(sql).collect(Collectors.joining(", "));
    }

    /** A condition that holds when every item's does, and so also for no items. */
    public static <T> String all(Collection<T> items, Function<T, String> condition) {
        return items.isEmpty() ? "true" : items.stream().map(condition).collect(Collectors.joining(" AND ", "(", ")"));
    }

    /** A condition that holds when any item's does. */
    public static <T> String any(Collection<T> items, Function<T, String> condition) {
        return items.isEmpty() ? "false" : items.stream().map(condition).collect(Collectors.joining(" OR ", "(", ")"));
    }

    /** Holds when two rows agree in these columns, null being equal to null. */
    public static String same(String leftAlias, String rightAlias, Collection<String> columns) {
        return all(
                columns,
                column -> qualified(leftAlias, column) + " IS NOT DISTINCT FROM " + qualified(rightAlias, column));
    }

    /** Holds when two rows agree in these columns and none is null. */
    public static String equal(String leftAlias, String rightAlias, Collection<String> columns) {
        return all(columns, column -> qualified(leftAlias, column) + " = " + qualified(rightAlias, column));
    }

    /** A user's expression, closed so that neither its operators nor a trailing comment reach past it. */
    public static String enclosed(String expression) {
        return "(" + expression + (expression.contains("--") ? "\n)" : ")");
    }
}
