package org.starwright.sql;

import java.util.Collection;
import java.util.List;

/** A name and its type. */
public record Column(String name, SqlType type) {
    public static List<String> names(Collection<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    /** As they stand in CREATE TABLE. */
    public static String definitions(List<Column> columns) {
        return Sql.list(
                columns, column -> Sql.name(column.name()) + " " + column.type().sql());
    }
}
