package org.starwright.explore;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.report.Grid;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** A {@link Grid} as lists of texts, in which it passes from one process to another with its types. */
public final class GridJson {
    private GridJson() {}

    public static List<Object> write(Grid grid) {
        List<List<Object>> columns = grid.columns().stream()
                .map(column -> List.<Object>of(
                        column.name(),
                        column.type().kind().name(),
                        column.type().size(),
                        column.type().scale(),
                        column.type().engineName()))
                .toList();
        List<List<@Nullable String>> rows = new ArrayList<>();
        for (Row row : grid.rows()) {
            List<@Nullable String> texts = new ArrayList<>();
            row.values().forEach(value -> texts.add(value == null ? null : value.toString()));
            rows.add(texts);
        }
        return List.of(columns, rows, grid.truncated());
    }

    public static Grid read(Object json) {
        List<?> parts = (List<?>) json;
        List<Column> columns = lists(parts.get(0))
                .map(column -> new Column(
                        (String) column.get(0),
                        new SqlType(
                                SqlType.Kind.valueOf((String) column.get(1)),
                                (Integer) column.get(2),
                                (Integer) column.get(3),
                                (String) column.get(4))))
                .toList();
        return new Grid(
                columns, lists(parts.get(1)).map(texts -> row(columns, texts)).toList(), (Boolean) parts.get(2));
    }

    private static Stream<List<?>> lists(Object json) {
        return ((List<?>) json).stream().map(item -> (List<?>) item);
    }

    private static Row row(List<Column> columns, List<?> texts) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Column column : columns) {
            values.add(texts.get(values.size()) instanceof String text ? value(text, column.type()) : null);
        }
        return new Row(values);
    }

    private static Object value(String text, SqlType type) {
        return switch (type.kind()) {
            case INTEGER -> Long.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case DOUBLE -> Double.valueOf(text);
            case BOOLEAN -> Boolean.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text);
            case TIME -> LocalTime.parse(text);
            case TEXT, UNTYPED, OTHER -> text;
        };
    }
}
