package org.starwright.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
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
        ResultRows rows = new ResultRows(session, result);
        return of(rows.columns(), engine.upload("extract", ExtractColumn.layout(rows.columns()), rows.iterator()));
    }

    /** Copies the rows through the session itself, which sees what it has written. */
    public static Extract of(Session session, Engine engine, Selection selection, int mostRows) {
        return selection.read(session, mostRows, result -> of(session, engine, result));
    }

    static Extract of(List<ExtractColumn> columns, Scratch table) {
        List<String> names = ColumnNames.ofHeader(
                columns.stream().map(ExtractColumn::heading).toList());
        List<Integer> places = IntStream.range(0, names.size()).boxed().toList();
        return new Extract(
                places.stream()
                        .map(i -> new Column(names.get(i), columns.get(i).type()))
                        .toList(),
                "SELECT %s FROM %s"
                        .formatted(Sql.list(places, i -> Sql.as(columns.get(i).value(), names.get(i))), table),
                table);
    }

    /** Gives up its table for one whose columns have these names and types. */
    public Scratch as(Engine engine, List<Column> wanted) {
        String values = Sql.list(
                IntStream.range(0, wanted.size()).boxed().toList(),
                i -> Sql.as(
                        "TRY_"
                                + Sql.cast(
                                        Sql.name(columns.get(i).name()),
                                        wanted.get(i).type()),
                        wanted.get(i).name()));
        Scratch rows = engine.materialize("typed", "SELECT %s FROM (%s) e".formatted(values, query));
        engine.release(table);
        return rows;
    }
}
