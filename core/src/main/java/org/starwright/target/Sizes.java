package org.starwright.target;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.starwright.database.TargetConnector;
import org.starwright.database.TargetConnector.Sized;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** How many rows a relation has, and how long the values of its columns are, by name and in order. */
record Sizes(long rows, Map<String, Sized> columns) {
    static Sizes of(Engine engine, String relation, List<Column> columns) {
        Row found = engine.row("SELECT %s, count(*) FROM %s".formatted(Sql.list(columns, Sizes::size), relation));
        Map<String, Sized> sized = new LinkedHashMap<>();
        columns.forEach(column ->
                sized.put(column.name(), new Sized(column.name(), column.type(), found.number(sized.size()))));
        return new Sizes(found.number(columns.size()), sized);
    }

    /** Those of one of Starwright's own tables, which starts empty. */
    static Sizes stated(List<Column> columns, List<Long> longest) {
        Map<String, Sized> sized = new LinkedHashMap<>();
        columns.forEach(
                column -> sized.put(column.name(), new Sized(column.name(), column.type(), longest.get(sized.size()))));
        return new Sizes(0, sized);
    }

    private static String size(Column column) {
        String name = Sql.name(column.name());
        return switch (column.type().kind()) {
            case TEXT, UNTYPED, OTHER -> "max(length(CAST(%s AS STRING)))".formatted(name);
            case DECIMAL -> "length(replace(CAST(max(abs(%s)) AS STRING), '.', ''))".formatted(name);
            default -> "0";
        };
    }

    /** Each column with the database's type for it. */
    Map<String, String> types(TargetConnector connector) {
        List<Sized> table = List.copyOf(columns.values());
        Map<String, String> types = new LinkedHashMap<>();
        table.forEach(column -> types.put(column.name(), connector.type(column, table)));
        return types;
    }
}
