package org.starwright.engine.duckdb;

import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;

/** The deleted rows that tables still hold. */
final class Waste {
    private static final int LEAST_WASTED_ROWS = 100;

    private Waste() {}

    /** Left to itself, DuckDB rewrites a whole table at each checkpoint to win back a few deleted rows. */
    static boolean isLarge(Engine engine) {
        List<Row> tables = engine.query(
                "SELECT schema_name, table_name, estimated_size FROM duckdb_tables() WHERE NOT temporary AND estimated_size > "
                        + LEAST_WASTED_ROWS + " AND NOT starts_with(table_name, 'change_')");
        return tables.stream()
                .anyMatch(table ->
                        table.number(2) - engine.count(new TableName(table.text(0), table.text(1)).toString())
                                > LEAST_WASTED_ROWS + table.number(2) / 5);
    }
}
