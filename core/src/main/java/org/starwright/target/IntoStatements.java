package org.starwright.target;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Extract;
import org.starwright.database.Selection;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.target.IntoShape.Pair;

/** Reads and writes a table that already exists. Columns go by the object's names, and values have the table's types. */
final class IntoStatements {
    private final Session session;
    private final Engine engine;
    private final IntoShape shape;
    private final String table;

    IntoStatements(Session session, Engine engine, IntoShape shape) {
        this.session = session;
        this.engine = engine;
        this.shape = shape;
        this.table = session.name(shape.table());
    }

    long count() {
        return Long.parseLong(
                session.texts("SELECT count(*) FROM " + table).get(0).get(0));
    }

    Scratch read() {
        Selection all = Selection.ofTable(session.subject(), Sql.list(shape.pairs(), this::name), table);
        return Extract.of(session, engine, all, 0)
                .as(engine, shape.pairs().stream().map(Pair::column).toList());
    }

    void clear() {
        session.execute("DELETE FROM " + table);
    }

    void delete(List<String> match, Scratch rows) {
        sendMatching("DELETE FROM " + table, match, rows);
    }

    void blank(List<String> columns, List<String> match, Scratch rows) {
        sendMatching(
                "UPDATE %s SET %s".formatted(table, Sql.list(shape.pairs(columns), pair -> name(pair) + " = NULL")),
                match,
                rows);
    }

    /** Sets all other columns of the rows that have these keys. */
    void update(List<String> key, Scratch rows) {
        List<String> others =
                shape.columns().stream().filter(column -> !key.contains(column)).toList();
        Function<Pair, String> given = pair -> name(pair) + " = ?";
        send(
                "UPDATE %s SET %s WHERE %s"
                        .formatted(table, Sql.list(shape.pairs(others), given), Sql.all(shape.pairs(key), given)),
                Stream.concat(others.stream(), key.stream()).toList(),
                rows.name());
    }

    void insert(Scratch rows) {
        send(
                "INSERT INTO %s (%s) VALUES (%s)"
                        .formatted(table, Sql.list(shape.pairs(), this::name), Sql.list(shape.pairs(), pair -> "?")),
                shape.columns(),
                rows.name());
    }

    private String name(Pair pair) {
        return session.name(pair.declared().name());
    }

    /** A null needs IS NULL, so each pattern of nulls has its own statement. */
    private void sendMatching(String statement, List<String> match, Scratch rows) {
        String nulls = Sql.list(match, column -> Sql.name(column) + " IS NULL");
        for (Row pattern : engine.query("SELECT DISTINCT %s FROM %s".formatted(nulls, rows))) {
            List<String> given = match.stream()
                    .filter(column -> !pattern.isTrue(match.indexOf(column)))
                    .toList();
            send(
                    statement + " WHERE "
                            + Sql.all(
                                    shape.pairs(match),
                                    pair -> name(pair)
                                            + (given.contains(pair.own().name()) ? " = ?" : " IS NULL")),
                    given,
                    "(SELECT DISTINCT %s FROM %s) m WHERE %s"
                            .formatted(
                                    Sql.names(match),
                                    rows,
                                    Sql.all(
                                            match,
                                            column -> Sql.name(column)
                                                    + (given.contains(column) ? " IS NOT NULL" : " IS NULL"))));
        }
    }

    private void send(String statement, List<String> values, String from) {
        List<Pair> pairs = shape.pairs(values);
        session.batch(
                statement,
                pairs.stream()
                        .map(pair -> new Column(pair.declared().name(), pair.type()))
                        .toList(),
                sink -> engine.stream(
                        "SELECT %s FROM %s".formatted(values.isEmpty() ? "1" : Sql.names(values), from), row -> {
                            List<@Nullable Object> sent = new ArrayList<>(row.values());
                            for (int i = 0; i < pairs.size(); i++) {
                                if (pairs.get(i).reader().zoned() && sent.get(i) instanceof LocalDateTime time) {
                                    sent.set(i, time.atZone(session.zone()).toOffsetDateTime());
                                }
                            }
                            sink.accept(new Row(sent));
                        }));
    }
}
