package org.starwright.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ParsedStatement;
import org.starwright.engine.EngineException;
import org.starwright.engine.TableName;
import org.starwright.spark.iceberg.StoredTable;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.SqlText;
import org.starwright.spark.plan.Syntax;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.SqlType;

/** Finds the rows behind each name in a statement: scratch tables, stored tables and views. */
final class Relations {
    private final Syntax syntax;
    private final Runner runner;
    private final Tables tables;
    private final Map<TableName, Supplier<LogicalPlan>> scratches = new HashMap<>();
    private int count;

    Relations(Syntax syntax, Runner runner, Tables tables) {
        this.syntax = syntax;
        this.runner = runner;
        this.tables = tables;
    }

    TableName add(String purpose, Supplier<LogicalPlan> rows) {
        TableName name = TableName.of("_" + ++count + "_" + ColumnNames.normalize(purpose));
        scratches.put(name, rows);
        return name;
    }

    void remove(TableName name) {
        scratches.remove(name);
    }

    /** The analyzed plan of a query. Anything that would write is refused. */
    LogicalPlan query(String sql) {
        List<String> statements = SqlText.split(sql, ';');
        LogicalPlan parsed = parse(statements.size() == 1 ? statements.get(0) : sql, this::find);
        if (Scala.nodes(parsed).stream()
                .anyMatch(node ->
                        node instanceof Command || node instanceof ParsedStatement || node instanceof InsertIntoDir)) {
            throw new EngineException("A query is read-only.", sql, null);
        }
        return runner.analyze(parsed);
    }

    /** The same, with the values of the types that the model language lacks as text. */
    LogicalPlan readable(String sql) {
        LogicalPlan plan = query(sql);
        List<Column> columns = Types.columns(plan);
        List<Column> known = columns.stream()
                .map(column -> column.type().is(SqlType.Kind.OTHER) ? new Column(column.name(), SqlType.TEXT) : column)
                .toList();
        return known.equals(columns) ? plan : runner.analyze(Nodes.shaped(plan, known));
    }

    LogicalPlan parse(String sql, Function<TableName, LogicalPlan> finder) {
        return syntax.parse(sql, finder);
    }

    LogicalPlan find(TableName name) {
        Supplier<LogicalPlan> scratch = scratches.get(name);
        if (scratch != null) {
            LogicalPlan rows = scratch.get();
            return rows instanceof LocalRelation local ? local.newInstance() : rows;
        }
        if (name.equals(InformationSchema.TABLES)) {
            return InformationSchema.tables(tables);
        }
        if (name.equals(InformationSchema.VIEWS)) {
            return InformationSchema.views(tables);
        }
        if (name.equals(InformationSchema.COLUMNS)) {
            return InformationSchema.columns(tables, table -> Types.columns(runner.analyze(find(table))));
        }
        String view = name.schema().isEmpty() ? tables.views().get(name.name()) : null;
        return view != null ? parse(view, this::find) : stored(name).scan();
    }

    StoredTable stored(TableName name) {
        return tables.find(name)
                .orElseThrow(() -> new EngineException(
                        "Catalog Error: Table with name " + name.toString().replace("\"", "") + " does not exist!",
                        "",
                        null));
    }
}
