package org.starwright.sql;

import java.util.Collection;
import java.util.List;

/** A name and its type. */
public record Column(String name, SqlType type) {
    public static List<String> names(Collection<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
