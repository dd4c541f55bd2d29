package org.starwright.target;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
    private final Target target;
    private final Target.Into into;
    private final IntoStatements table;
    private final IntoErasure erasure;
    private final IntoShape shape;
    private final Deliveries deliveries;
    private final String subject;
    private final List<String> columns;
    private final List<String> key;
    private final IntoRows rows;
    private final String fingerprint;
    private @Nullable Difference difference;
    private long count;
    private long blanked;
    private Optional<String> remains = Optional.empty();

    /** @param clears whether all of the table's rows go, since it has no key to choose them by */
    private record Difference(Scratch wanted, Scratch removed, Scratch changed, Scratch added, boolean clears) {}

    /** Checks the table's shape. */
    IntoTable(Session session, Engine engine, History history, Target target, Target.Into into, ObjectState state) {
        this.session = session;
        this.engine = engine;
        this.history = history;
        this.target = target;
        this.into = into;
        List<Column> own = engine.describe("SELECT * FROM " + state.tableName());
        IntoShape.requireColumns(target, into, Column.names(own));
        this.shape = IntoShape.check(session, into, state, own);
        this.subject = session.subject() + ", table " + shape.table().name();
        this.columns = shape.columns();
        this.key = shape.matched();
        this.table = new IntoStatements(session, engine, shape);
        this.erasure = new IntoErasure(engine, shape, table, DueBlanks.of(engine, target, into));
        this.deliveries = new Deliveries(engine, target.name() + " " + into.object() + " " + shape.table());
        this.rows = new IntoRows(session, engine, shape, state);
        this.fingerprint = rows.fingerprint() + " " + into.load() + " "
                + Workshop.tag(target.connection().url()
                        + Sql.list(shape.pairs(), pair -> pair.declared().toString()));
    }

    /** Checks the values and finds the difference, unless neither the rows nor the table's size have changed. */
    void compare() {
        count = table.count();
        if (erasure.isDue() || !deliveries.stamp().equals(fingerprint + " " + count)) {
            deliveries.begin();
            difference = session.about(subject, () -> {
                Scratch wanted = rows.converted();
                blanked = erasure.blank(this::followBlanked);
                return differenceTo(wanted, table.read());
            });
        }
    }

    /** Undo finds a row by the digest of its key, which has changed. */
    private void followBlanked(Scratch former, List<String> nulls) {
        deliveries.redigest("SELECT %s AS former, %s AS digest FROM %s h"
                .formatted(
                        digest("h"),
                        DuckDbTables.digest(
                                Sql.list(key, column -> nulls.contains(column) ? "NULL" : Sql.qualified("h", column))),
                        former));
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
        boolean updates = !keyless && into.load() != Loading.Mode.APPEND;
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
            if (found.clears()) {
                table.clear();
            }
            table.delete(key, found.removed());
        });
    }

    /** Updates and adds rows, and then reads the table back: a database may round or cut a value without a word. */
    void write() {
        withDifference(found -> {
            if (!found.changed().isEmpty()) {
                table.update(key, found.changed());
            }
            table.insert(found.added());
            remains = erasure.remains(found.wanted());
            if (wrote()) {
                requireHeld(found);
                count = table.count();
            }
        });
    }

    private void requireHeld(Difference found) {
        Scratch held = table.read();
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
                        || blanked
                                        + difference.removed().rows()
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
                            found.changed().rows() + blanked,
                            found.clears() ? "all others" : found.removed().rows()));
        }
        remains.ifPresent(sentence -> notes.accept(subject + ": " + sentence));
        if (erasure.isDue()) {
            DueBlanks.remove(engine, target, into);
        }
        Stream.of(found.wanted(), found.removed(), found.changed(), found.added())
                .forEach(engine::release);
    }
}
