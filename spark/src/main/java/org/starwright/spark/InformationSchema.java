package org.starwright.spark;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** The standard views that list a warehouse's tables and their columns. */
final class InformationSchema {
    static final TableName TABLES = new TableName("information_schema", "tables");
    static final TableName COLUMNS = new TableName("information_schema", "columns");

    private InformationSchema() {}

    private static Stream<TableName> names(Tables tables) {
        return tables.names().stream().sorted(Comparator.comparing(TableName::toString));
    }

    private static String schema(TableName table) {
        return table.schema().isEmpty() ? "main" : table.schema();
    }

    static LogicalPlan tables(Tables tables) {
        return texts(
                List.of("table_schema", "table_name", "table_type"),
                names(tables)
                        .map(table -> new Row(List.of(
                                schema(table),
                                table.name(),
                                table.schema().isEmpty() && tables.views().containsKey(table.name())
                                        ? "VIEW"
                                        : "BASE TABLE"))));
    }

    static LogicalPlan columns(Tables tables, Function<TableName, List<Column>> columns) {
        return texts(
                List.of("table_schema", "table_name", "column_name", "data_type"),
                names(tables)
                        .flatMap(table -> columns.apply(table).stream()
                                .map(column -> new Row(List.of(
                                        schema(table),
                                        table.name(),
                                        column.name(),
                                        column.type().sql().replace("STRING", "VARCHAR"))))));
    }

    private static LogicalPlan texts(List<String> names, Stream<Row> rows) {
        List<Column> columns =
                names.stream().map(name -> new Column(name, SqlType.TEXT)).toList();
        return Types.relation(
                columns, rows.map(row -> Types.write(row, columns)).toList());
    }
}
