package org.starwright.spark;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** The standard views that list a warehouse's tables, views and columns. */
final class InformationSchema {
    static final TableName TABLES = new TableName("information_schema", "tables");
    static final TableName VIEWS = new TableName("information_schema", "views");
    static final TableName COLUMNS = new TableName("information_schema", "columns");

    private InformationSchema() {}

    private static Stream<TableName> names(Tables tables) {
        return tables.names().stream().sorted(Comparator.comparing(TableName::toString));
    }

    private static String schema(TableName table) {
        return table.schema().isEmpty() ? "main" : table.schema();
    }

    static LogicalPlan tables(Tables tables) {
        return relation(
                texts("table_schema", "table_name", "table_type").toList(),
                names(tables)
                        .map(table -> new Row(List.of(
                                schema(table),
                                table.name(),
                                table.schema().isEmpty() && tables.views().containsKey(table.name())
                                        ? "VIEW"
                                        : "BASE TABLE"))));
    }

    static LogicalPlan views(Tables tables) {
        return relation(
                texts("table_schema", "table_name", "view_definition").toList(),
                tables.views().entrySet().stream()
                        .map(view -> new Row(List.of("main", view.getKey(), view.getValue()))));
    }

    static LogicalPlan columns(Tables tables, Function<TableName, List<Column>> columns) {
        return relation(
                Stream.concat(
                                texts("table_schema", "table_name", "column_name", "data_type"),
                                Stream.of(new Column("ordinal_position", SqlType.INTEGER)))
                        .toList(),
                names(tables).flatMap(table -> describe(table, columns.apply(table))));
    }

    private static Stream<Row> describe(TableName table, List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(place -> new Row(List.of(
                        schema(table),
                        table.name(),
                        columns.get(place).name(),
                        columns.get(place).type().sql().replace("STRING", "VARCHAR"),
                        place + 1L)));
    }

    private static Stream<Column> texts(String... names) {
        return Stream.of(names).map(name -> new Column(name, SqlType.TEXT));
    }

    private static LogicalPlan relation(List<Column> columns, Stream<Row> rows) {
        return Types.relation(
                columns, rows.map(row -> Types.write(row, columns)).toList());
    }
}
