package org.starwright.state;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.engine.TransitFile;
import org.starwright.error.StarwrightException;
import org.starwright.report.RestoreReport;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Copies a whole warehouse to another engine, with its keys, history, change records and private state. */
public final class Move {
    private final Engine from;
    private final Engine to;

    public Move(Engine from, Engine to) {
        this.from = from;
        this.to = to;
    }

    /** Fills the empty warehouse, all or nothing. */
    public RestoreReport perform() {
        if (!to.tables().isEmpty()) {
            throw StarwrightException.data(
                    null,
                    "The warehouse on Spark has tables already, and 'move' never overwrites any.",
                    "Give the engine an empty catalog, or another 'namespace'.");
        }
        if (!PrivateSchema.exists(from, from.tables())) {
            throw StarwrightException.data(null, "The DuckDB warehouse is empty, so there is nothing to move.", null);
        }
        Set<TableName> tables = new HashSet<>(from.tables());
        StoredViews.all(from).forEach(view -> tables.remove(TableName.of(view.table.toLowerCase(Locale.ROOT))));
        to.begin();
        long rows = 0;
        for (TableName table : tables) {
            rows += copy(table);
        }
        StoredViews.create(to);
        to.commit();
        return new RestoreReport(new Audit(to).nextRun() - 1, tables.size(), rows);
    }

    private long copy(TableName table) {
        List<Column> columns = from.describe("SELECT * FROM " + table);
        to.execute("CREATE TABLE %s (%s)".formatted(table, Column.definitions(columns)));
        return TransitFile.apply(file -> {
            String values = Sql.list(
                    columns, column -> Sql.as(Sql.cast(Sql.name(column.name()), column.type()), column.name()));
            from.writes().writeParquet("SELECT %s FROM %s".formatted(values, table), file);
            return to.execute("INSERT INTO %s SELECT %s FROM (%s) f"
                    .formatted(
                            table, Sql.names(Column.names(columns)), to.files().parquet(List.of(file), columns)));
        });
    }
}
