package org.starwright.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.sql.Column;

/**
 * Rows that are held in memory.
 *
 * @param truncated whether a limit has left further rows out
 */
public record Grid(List<Column> columns, List<Row> rows, boolean truncated) {
    public List<String> names() {
        return Column.names(columns);
    }

    public Grid slice(long offset, int limit) {
        return new Grid(columns, rows.stream().skip(offset).limit(limit).toList(), false);
    }

    public List<Map<String, @Nullable Object>> named() {
        return rows.stream().map(this::named).toList();
    }

    /** A row's values by their columns' names. */
    public Map<String, @Nullable Object> named(Row row) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            values.put(columns.get(index).name(), row.get(index));
        }
        return values;
    }
}
