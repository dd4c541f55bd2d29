package org.starwright.database;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;

/**
 * A database's result, copied into the engine in bounded memory.
 *
 * @param columns under their normalized names, with the types that their values should have
 * @param query gives the rows. A column in which some value does not fit its type is text there.
 */
public record Extract(List<Column> columns, String query, Scratch table) {
    /** Copies the rows that the result has left. */
    public static Extract of(Session session, Engine engine, ResultSet result) throws SQLException {
        ResultSetMetaData description = result.getMetaData();
        List<String> headings = new ArrayList<>();
        List<ExtractColumn> columns = new ArrayList<>();
        for (int i = 1; i <= description.getColumnCount(); i++) {
            headings.add(description.getColumnLabel(i));
            columns.add(new ExtractColumn(i, session.connector().reader(description, i, session.zone())));
        }
        List<Column> layout = columns.stream().flatMap(ExtractColumn::layout).toList();
        Iterator<Row> rows = Stream.generate(() -> next(session, result, columns, layout.size()))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .iterator();
        Scratch table = engine.upload("extract", layout, rows);
        List<String> names = ColumnNames.ofHeader(headings);
        List<Integer> places = IntStream.range(0, names.size()).boxed().toList();
        return new Extract(
                places.stream()
                        .map(i -> new Column(names.get(i), columns.get(i).type()))
                        .toList(),
                "SELECT %s FROM %s"
                        .formatted(Sql.list(places, i -> Sql.as(columns.get(i).value(), names.get(i))), table),
                table);
    }

    /** Copies some of a table's columns, and gives them the names and types of {@code as}. */
    public static Scratch typed(
            Session session, Engine engine, TableName table, List<String> columns, List<Column> as) {
        Extract extract = session.query(
                "SELECT %s FROM %s".formatted(session.names(columns), session.name(table)),
                List.of(),
                0,
                result -> of(session, engine, result));
        Scratch rows = engine.materialize(
                "typed",
                "SELECT %s FROM (%s) e"
                        .formatted(
                                Sql.list(
                                        IntStream.range(0, as.size()).boxed().toList(),
                                        i -> Sql.as(
                                                "TRY_"
                                                        + Sql.cast(
                                                                Sql.name(extract.columns
                                                                        .get(i)
                                                                        .name()),
                                                                as.get(i).type()),
                                                as.get(i).name())),
                                extract.query));
        engine.release(extract.table);
        return rows;
    }

    private static Optional<Row> next(Session session, ResultSet result, List<ExtractColumn> columns, int width) {
        try {
            if (!result.next()) {
                return Optional.empty();
            }
            List<@Nullable Object> values = new ArrayList<>(width);
            for (ExtractColumn column : columns) {
                column.read(result, values);
            }
            return Optional.of(new Row(values));
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }
}
