package org.starwright.target;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Extract;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.model.Loading;
import org.starwright.model.Target;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.target.IntoShape.Pair;

/**
 * Brings a table that already exists up to date. It compares the table with the object and writes only the difference,
 * so rows that others refer to stay in place, and doing it twice does no harm.
 */
final class IntoTable {
    private final Session session;
    private final Engine engine;
    private final History history;
    private final Target.Into into;
    private final IntoShape shape;
    private final Deliveries deliveries;
    private final String subject;
    private final List<String> columns;
    private final List<String> key;
    private final IntoRows rows;
    private final String fingerprint;
    private @Nullable Difference difference;
    private long count;

    /** @param clears whether all of the table's rows go, since it has no key to choose them by */
    private record Difference(Scratch wanted, Scratch removed, Scratch changed, Scratch added, boolean clears) {}

    /** Checks the table's shape. */
    IntoTable(Session session, Engine engine, History history, Target target, Target.Into into, ObjectState state) {
        this.session = session;
        this.engine = engine;
        this.history = history;
        this.into = into;
        List<Column> own = engine.describe("SELECT * FROM " + state.tableName());
        IntoShape.requireColumns(target, into, Column.names(own));
        this.shape = IntoShape.check(session, into, state, own);
        this.subject = session.subject() + ", table " + shape.table().name();
        this.columns = shape.pairs().stream().map(pair -> pair.own().name()).toList();
        this.key = shape.key().isEmpty() ? columns : shape.key();
        this.deliveries = new Deliveries(engine, target.name() + " " + into.object() + " " + shape.table());
        this.rows = new IntoRows(session, engine, shape, state);
        this.fingerprint = rows.fingerprint() + " " + into.load() + " "
                + Workshop.tag(target.connection().url()
                        + Sql.list(shape.pairs(), pair -> pair.declared().toString()));
    }

    /** Checks the values and finds the difference, unless neither the rows nor the table's size have changed. */
    void compare() {
        count = countRows();
        if (!deliveries.stamp().equals(fingerprint + " " + count)) {
            deliveries.begin();
            difference = session.about(subject, () -> differenceTo(rows.converted(), read()));
        }
    }

    private long countRows() {
        return Long.parseLong(session.texts("SELECT count(*) FROM " + session.name(shape.table()))
                .get(0)
                .get(0));
    }

    private Scratch read() {
        return Extract.typed(
                session,
                engine,
                shape.table(),
                shape.pairs().stream().map(pair -> pair.declared().name()).toList(),
                shape.pairs().stream().map(Pair::column).toList());
    }

    private Difference differenceTo(Scratch wanted, Scratch held) {
        boolean keyless = shape.key().isEmpty();
        boolean replaces = into.load() == Loading.Mode.REPLACE;
        boolean clears = keyless
                && replaces
                && engine.count("(SELECT * FROM %s EXCEPT ALL SELECT * FROM %s) d".formatted(held, wanted)) > 0;
        String sameKey = Sql.same("w", "h", key);
        Scratch removed = engine.materialize(
                "removed",
                "SELECT DISTINCT %s FROM %s h ANTI JOIN %s w ON %s WHERE %s"
                        .formatted(
                                Sql.qualified("h", key),
                                held,
                                wanted,
                                sameKey,
                                replaces ? !clears : digest("h") + " IN (" + deliveries.undoneKeys() + ")"));
        boolean updates = !keyless && (into.load() != Loading.Mode.APPEND || history.erasedSince(deliveries.run()));
        Scratch changed = engine.materialize(
                "changed",
                "SELECT w.* FROM %s w SEMI JOIN %s h ON %s AND NOT %s WHERE %s"
                        .formatted(wanted, held, sameKey, Sql.same("w", "h", columns), updates));
        Scratch added = engine.materialize(
                "added",
                keyless
                        ? "SELECT * FROM %s EXCEPT ALL SELECT * FROM %s WHERE %s".formatted(wanted, held, !clears)
                        : "SELECT w.* FROM %s w ANTI JOIN %s h ON %s ORDER BY %s"
                                .formatted(wanted, held, sameKey, Sql.qualified("w", key)));
        if (!replaces) {
            deliveries.adding("SELECT %s AS digest FROM %s w".formatted(digest("w"), added), history.latest());
        }
        engine.release(held);
        return new Difference(wanted, removed, changed, added, clears);
    }

    private String digest(String alias) {
        return DuckDbTables.digest(Sql.qualified(alias, key));
    }

    /** Removes the rows that must go. Tables do this in the reverse of their order, so that references hold. */
    void remove() {
        withDifference(found -> {
            String delete = "DELETE FROM " + session.name(shape.table());
            if (found.clears()) {
                session.execute(delete);
            }
            // A null needs IS NULL, so each pattern of nulls has its own statement.
            String nulls = Sql.list(key, column -> Sql.name(column) + " IS NULL");
            for (Row pattern : engine.query("SELECT DISTINCT %s FROM %s".formatted(nulls, found.removed()))) {
                List<String> given = key.stream()
                        .filter(column -> !pattern.isTrue(key.indexOf(column)))
                        .toList();
                String condition = Sql.all(
                        shape.pairs(key),
                        pair -> session.name(pair.declared().name())
                                + (given.contains(pair.own().name()) ? " = ?" : " IS NULL"));
                send(
                        delete + " WHERE " + condition,
                        given,
                        found.removed() + " WHERE "
                                + Sql.all(
                                        key,
                                        column -> Sql.name(column)
                                                + (given.contains(column) ? " IS NOT NULL" : " IS NULL")));
            }
        });
    }

    /** Updates and adds rows, and then reads the table back: a database may round or cut a value without a word. */
    void write() {
        withDifference(found -> {
            String table = session.name(shape.table());
            if (!found.changed().isEmpty()) {
                List<String> others =
                        columns.stream().filter(column -> !key.contains(column)).toList();
                Function<Pair, String> given =
                        pair -> session.name(pair.declared().name()) + " = ?";
                send(
                        "UPDATE %s SET %s WHERE %s"
                                .formatted(
                                        table, Sql.list(shape.pairs(others), given), Sql.all(shape.pairs(key), given)),
                        Stream.concat(others.stream(), key.stream()).toList(),
                        found.changed().name());
            }
            send(
                    "INSERT INTO %s (%s) VALUES (%s)"
                            .formatted(
                                    table,
                                    Sql.list(
                                            shape.pairs(),
                                            pair -> session.name(pair.declared().name())),
                                    Sql.list(columns, column -> "?")),
                    columns,
                    found.added().name());
            if (wrote()) {
                requireHeld(found);
                count = countRows();
            }
        });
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

    private void requireHeld(Difference found) {
        Scratch held = read();
        String written = into.load() == Loading.Mode.APPEND
                ? found.added().name()
                : found.wanted().name();
        for (Pair pair : shape.pairs()) {
            List<String> compared = Stream.concat(
                            shape.key().stream(), Stream.of(pair.own().name()))
                    .distinct()
                    .toList();
            String lacking = "SELECT %s FROM (SELECT %2$s FROM %3$s EXCEPT ALL SELECT %2$s FROM %4$s) d LIMIT 1"
                    .formatted(Sql.name(pair.own().name()), Sql.names(compared), written, held);
            for (Row row : engine.query(lacking)) {
                throw session.misfit(
                        pair.declared().name(),
                        row.get(0),
                        "the table holds something else once it is written, by the column's type, its collation or a trigger");
            }
        }
        engine.release(held);
    }

    private void withDifference(Consumer<Difference> work) {
        Optional.ofNullable(difference)
                .ifPresent(found -> session.about(subject, () -> {
                    work.accept(found);
                    return true;
                }));
    }

    private boolean wrote() {
        return difference != null
                && (difference.clears()
                        || difference.removed().rows()
                                        + difference.changed().rows()
                                        + difference.added().rows()
                                > 0);
    }

    /** Remembers the delivery once it is committed, and tells what it did. */
    void settle(Consumer<String> notes) {
        Difference found = difference;
        if (found == null) {
            deliveries.unchanged(history.latest());
            return;
        }
        deliveries.done(
                fingerprint + " " + count,
                history.latest(),
                "SELECT %s FROM %s w".formatted(digest("w"), found.wanted()));
        if (wrote()) {
            notes.accept("%s: %s added, %s updated, %s removed."
                    .formatted(
                            subject,
                            found.added().rows(),
                            found.changed().rows(),
                            found.clears() ? "all others" : found.removed().rows()));
        }
        if (into.load() != Loading.Mode.REPLACE && shape.key().isEmpty() && history.erasedSince(deliveries.run())) {
            notes.accept(
                    subject
                            + " is appended to without a key, so the erased values could not be found in it. Remove them there.");
        }
        Stream.of(found.wanted(), found.removed(), found.changed(), found.added())
                .forEach(engine::release);
    }
}
