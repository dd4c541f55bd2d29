package org.starwright.explore;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.starwright.engine.Engine;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.source.Conversions;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Turns the filters of a {@link RowRequest} into SQL, in which their values stay text. */
final class Filters {
    private static final Pattern FILTER = Pattern.compile("(?s)\\s*(<=|>=|!=|=|<|>)?(.*)");

    private final Conversions conversions;

    Filters(Engine engine) {
        this.conversions = new Conversions(engine);
    }

    String condition(List<Column> columns, Map<String, String> filters) {
        return Sql.all(filters.entrySet(), filter -> condition(column(columns, filter.getKey()), filter.getValue()));
    }

    static Column column(List<Column> columns, String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow(() -> StarwrightException.model(
                        null, "There is no column '" + name + "'.", Hints.nearest(name, Column.names(columns))));
    }

    private String condition(Column column, String filter) {
        Matcher parts = FILTER.matcher(filter);
        String operator = parts.matches() ? parts.group(1) : null;
        String value = parts.group(2).strip();
        if (operator == null && !column.type().isNumber() && !column.type().is(SqlType.Kind.BOOLEAN)) {
            return "contains(lower(%s), lower(%s))".formatted(text(column), Sql.literal(value));
        }
        return comparison(column, operator == null ? "=" : operator, value);
    }

    /** An empty value stands for null, and one that is not of the column's type matches nothing. */
    String comparison(Column column, String operator, String value) {
        String name = Sql.name(column.name());
        if (value.isEmpty()) {
            return name + (operator.equals("=") ? " IS NULL" : " IS NOT NULL");
        }
        String sign = operator.equals("!=") ? "IS DISTINCT FROM" : operator;
        boolean isNumber = value.matches("-?\\d{1,18}(\\.\\d{1,18})?");
        if (isTextual(column.type())) {
            String asText = "%s %s %s".formatted(text(column), sign, Sql.literal(value));
            // A raw stage has its numbers as text, in which 9 comes after 10.
            return isNumber && !sign.equals("=") && !operator.equals("!=")
                    ? "coalesce(try_cast(%s AS DOUBLE) %s %s, %s)".formatted(text(column), sign, value, asText)
                    : asText;
        }
        String typed = column.type().isNumber() && isNumber
                ? value
                : conversions.convert(Sql.literal(value), SqlType.TEXT, column.type(), null, false);
        return "%s %s %s".formatted(name, sign, typed);
    }

    private static boolean isTextual(SqlType type) {
        return type.is(SqlType.Kind.TEXT) || type.is(SqlType.Kind.UNTYPED) || type.is(SqlType.Kind.OTHER);
    }

    private static String text(Column column) {
        return Sql.cast(Sql.name(column.name()), SqlType.TEXT);
    }
}
