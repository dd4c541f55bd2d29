package org.starwright.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.spark.iceberg.Records;
import org.starwright.spark.iceberg.StoredTable;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.SqlText;
import org.starwright.sql.Sql;

/** Adds, removes and alters a table's rows: on the driver while the table is small, and else through Spark. */
record RowChanges(Runner runner, Relations relations, Scratches scratches) {
    private static final TableName TARGET = TableName.of("_target");

    long append(StoredTable table, LogicalPlan rows) {
        LogicalPlan fitted = runner.fitted(rows, table.columns());
        Optional<List<InternalRow>> few = runner.small(fitted);
        if (few.isPresent()) {
            table.append(few.get());
            return few.get().size();
        }
        LogicalPlan stored = runner.distributed(runner.fitted(fitted, Records.stored(table.columns())));
        return table.change(target -> runner.large(AppendData.byPosition(target, stored, Scala.noEntries())));
    }

    long delete(TableName name, String alias, String condition) {
        return deleteFromSmall(name, "%s WHERE NOT coalesce(%s, false)".formatted(alias, condition))
                .orElseGet(() -> -change(name, "DELETE FROM %s %s WHERE %s".formatted(TARGET, alias, condition)));
    }

    /** Deletes the rows that meet the condition with a row of the source, which has the other alias. */
    long delete(TableName name, String alias, String source, String other, String condition) {
        return deleteFromSmall(name, "%s ANTI JOIN %s %s ON %s".formatted(alias, source, other, condition))
                .orElseGet(() -> {
                    // Spark reads the source twice: to find the files concerned, and to rewrite them.
                    Scratch keys = scratches.compute("keys", relations.query("SELECT * FROM " + source + " s"), false);
                    long deleted = keys.isEmpty()
                            ? 0
                            : -change(
                                    name,
                                    "MERGE INTO %s %s USING %s %s ON %s WHEN MATCHED THEN DELETE"
                                            .formatted(TARGET, alias, keys, other, condition));
                    scratches.release(keys);
                    return deleted;
                });
    }

    /** Leaves a small table the rows that a query gives, of which this is what follows the table's name. */
    private Optional<Long> deleteFromSmall(TableName name, String survivors) {
        StoredTable table = relations.stored(name);
        return table.smallRows().map(held -> {
            List<InternalRow> left =
                    held.isEmpty() ? held : runner.collect(relations.query("SELECT * FROM " + name + " " + survivors));
            if (left.size() < held.size()) {
                table.replace(left);
            }
            return (long) held.size() - left.size();
        });
    }

    long update(TableName name, String assignments, String condition) {
        StoredTable table = relations.stored(name);
        long count = runner.collect(relations.query("SELECT count(*) FROM " + name + " WHERE " + condition))
                .get(0)
                .getLong(0);
        if (count > 0 && table.smallRows().isEmpty()) {
            change(name, "UPDATE %s SET %s WHERE %s".formatted(TARGET, assignments, condition));
        } else if (count > 0) {
            Map<String, String> values = new HashMap<>();
            for (String assignment : SqlText.split(assignments, ',')) {
                int sign = SqlText.outline(assignment).indexOf('=');
                values.put(SqlText.name(assignment.substring(0, sign)), assignment.substring(sign + 1));
            }
            String columns = Sql.list(
                    table.columns(),
                    column -> !values.containsKey(column.name())
                            ? Sql.name(column.name())
                            : "CASE WHEN %s THEN %s ELSE %s END"
                                    .formatted(
                                            condition,
                                            Sql.cast(values.getOrDefault(column.name(), ""), column.type()),
                                            Sql.name(column.name())));
            table.replace(runner.collect(
                    runner.fitted(relations.query("SELECT " + columns + " FROM " + name), table.columns())));
        }
        return count;
    }

    /** Spark rewrites just the files that hold a row concerned. */
    private long change(TableName table, String sql) {
        return relations
                .stored(table)
                .change(target -> runner.large(runner.analyze(
                        relations.parse(sql, name -> name.equals(TARGET) ? target : relations.find(name)))));
    }
}
