package org.starwright.source.stage;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowTask;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.source.Input;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.source.part.Cells;
import org.starwright.source.part.EnginePart;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/**
 * The way back from staged rows to a part that the engine has.
 *
 * @param offset the staged rows of earlier parts
 * @param numbered a relation of the part's rows, with their places as {@code _row}
 * @param shown its column for each of the source's that it has
 */
record QueryTrail(int index, String label, long offset, long rows, String numbered, Map<String, String> shown) {
    /** A query that was not stored had nothing converted, so the staged rows themselves tell its values. */
    static QueryTrail of(int index, EnginePart part, long offset, long rows, List<Input> inputs, Scratch staged) {
        Map<String, String> shown = new LinkedHashMap<>();
        if (!part.repeatable()) {
            inputs.stream()
                    .filter(input -> part.columns().contains(input.source()))
                    .forEach(input -> shown.put(input.source(), input.name()));
            return new QueryTrail(index, part.label(), offset, rows, staged.name(), shown);
        }
        part.columns().forEach(column -> shown.put(column, column));
        String numbered = "(SELECT row_number() OVER () AS %s, %s FROM %s)"
                .formatted(Scratch.ROW, Sql.names(part.columns()), part.relation(part.query()));
        return new QueryTrail(index, part.label(), offset, rows, numbered, shown);
    }

    /** Holds for the staged rows of this part. */
    String has() {
        return "_row BETWEEN %s AND %s".formatted(offset + 1, offset + rows);
    }

    private String cells() {
        List<String> names = List.copyOf(shown.values());
        return IntStream.range(0, names.size())
                .mapToObj(cell -> ", %s AS _cell_%s".formatted(Sql.qualified("n", names.get(cell)), cell))
                .collect(Collectors.joining());
    }

    /** The row whose cells end the given one. */
    private RawRow raw(long place, Row row) {
        List<String> texts = IntStream.range(
                        row.values().size() - shown.size(), row.values().size())
                .mapToObj(row::text)
                .toList();
        return new RawRow(
                index,
                place,
                new Position(label, place),
                RawRow.cells(List.copyOf(shown.keySet()), texts::get),
                Cells.line(texts));
    }

    void locate(Engine engine, long[] numbers, BiConsumer<Long, RawRow> sink) {
        String places = Arrays.stream(numbers)
                .filter(number -> number > offset && number <= offset + rows)
                .mapToObj(number -> Long.toString(number - offset))
                .collect(Collectors.joining(", "));
        if (!places.isEmpty()) {
            engine.query("SELECT _row%s FROM %s n WHERE _row IN (%s) ORDER BY 1".formatted(cells(), numbered, places))
                    .forEach(row -> sink.accept(offset + row.number(0), raw(row.number(0), row)));
        }
    }

    List<Scratch> quote(Engine engine, String relation, List<Column> columns, Staged.Quoter<Row> quoter) {
        return engine.transform(
                "SELECT r.*%s FROM (SELECT * FROM %s r WHERE %s) r JOIN %s n ON n._row = r._row - %s"
                        .formatted(cells(), relation, has(), numbered, offset),
                0,
                columns,
                found -> RowTask.stream(found)
                        .map(row -> quoter.quote(
                                row.slice(0, row.values().size() - shown.size()), raw(row.number(0) - offset, row))));
    }
}
