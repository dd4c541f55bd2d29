package org.starwright.target;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.database.TargetConnector.Sized;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Brings the copy of one table up to date: by the change record where it can, and else whole. */
final class TableCopy {
    /** Within every driver's limit on parameters, and on the depth of an expression. */
    private static final int PARAMETERS_AT_ONCE = 900;

    private final Session session;
    private final TargetConnector connector;
    private final Engine engine;
    private final Optional<WorkTables> workTables;
    private final StoredTable source;
    private final @Nullable Entry former;
    private final Entry entry;
    private final @Nullable Delta delta;
    private final boolean linkIndexes;
    private final boolean current;
    private List<Column> columns = List.of();
    private long sent;
    private long removed;

    /**
     * Finds what is to be done.
     *
     * @param former the ledger's entry, if the table is there
     */
    TableCopy(
            Session session,
            Engine engine,
            History history,
            Optional<WorkTables> workTables,
            StoredTable source,
            String schema,
            boolean linkIndexes,
            @Nullable Entry former) {
        this.session = session;
        this.connector = (TargetConnector) session.connector();
        this.engine = engine;
        this.workTables = workTables;
        this.source = source;
        this.former = former;
        this.linkIndexes = linkIndexes;
        boolean known = former != null && former.run > 0 && former.object.equals(source.object());
        String fingerprint =
                source.isView() ? DuckDbTables.fingerprint(engine, source.name().toString()) : "";
        this.delta = former != null && known && !source.isView() && former.fingerprint.isEmpty()
                ? history.since(former.run, source.name()).orElse(null)
                : null;
        this.current = former != null
                && (former.linkIndexes == linkIndexes || source.links().isEmpty())
                && (source.isView()
                        ? known && fingerprint.equals(former.fingerprint)
                        : delta != null && delta.isEmpty());
        this.entry = former != null && current ? former : design(schema);
        entry.fingerprint = fingerprint;
    }

    private Entry design(String schema) {
        columns = source.columns(engine);
        Stream.concat(Stream.of(source.name().name()), Column.names(columns).stream())
                .forEach(this::requireName);
        Sizes sizes = Sizes.of(engine, source.name().toString(), columns);
        Map<String, Sized> sized = sizes.columns();
        List<Sized> table = List.copyOf(sized.values());
        Predicate<List<String>> indexable = names -> sized.keySet().containsAll(names)
                && connector.canIndex(names.stream().map(sized::get).toList(), table);
        Entry designed = new Entry();
        designed.linkIndexes = linkIndexes;
        designed.object = source.object();
        designed.schema = schema;
        designed.table = former == null ? source.name().name() : former.table;
        designed.rows = sizes.rows();
        designed.columns = sizes.types(connector);
        designed.key = indexable.test(source.key()) ? source.key() : List.of();
        designed.indexes = source.indexes(linkIndexes).stream()
                .filter(index -> connector.hasIndexes() && indexable.test(index.columns()))
                .distinct()
                .toList();
        return designed;
    }

    private void requireName(String name) {
        if (!connector.fitsName(name)) {
            throw StarwrightException.data(
                    null,
                    "%s: the name '%s' in %s is longer than the database allows."
                            .formatted(session.subject(), name, source.object()),
                    "Shorten it: a table's with 'stored_as', a column's with 'columns: { NAME: { source: ... } }'.");
        }
    }

    Entry entry() {
        return entry;
    }

    boolean isCurrent() {
        return current;
    }

    boolean needsDdl() {
        return former == null
                || !former.columns.equals(entry.columns)
                || !former.key.equals(entry.key)
                || !former.indexes.equals(entry.indexes);
    }

    long sent() {
        return sent;
    }

    long removed() {
        return removed;
    }

    void write(Workshop workshop) {
        session.about(session.subject() + ", table " + entry.table, () -> {
            if (former == null) {
                create(workshop);
            } else if (needsDdl()) {
                reshape(workshop, former);
            } else if (delta != null
                    && !delta.isEmpty()
                    && (entry.key.isEmpty() ? delta.onlyAdds() : delta.key().equals(entry.key))) {
                patch(workshop.edit(entry.tableName(), true), former, delta);
            } else {
                sendAll(workshop.edit(entry.tableName(), false), false);
            }
            return true;
        });
    }

    private void create(Workshop workshop) {
        TableName place = workshop.create(entry.tableName(), entry.columns, entry.key);
        sendAll(place, true);
        if (!entry.key.isEmpty() && connector.addsKeyAfterLoad()) {
            session.execute(
                    "ALTER TABLE %s ADD PRIMARY KEY (%s)".formatted(session.name(place), session.names(entry.key)));
        }
        entry.indexes.forEach(index -> index(place, index));
    }

    private void index(TableName place, Index index) {
        session.execute("CREATE INDEX %s ON %s%s (%s)"
                .formatted(
                        session.name(nameOf(index)),
                        session.name(place),
                        index.forRanges() ? connector.rangeIndexMethod() : "",
                        session.names(index.columns())));
    }

    private String nameOf(Index index) {
        String name = entry.table + "_" + String.join("_", index.columns());
        String suffix = "_" + Workshop.tag(entry.table + index.columns() + index.forRanges());
        while (!connector.fitsName(name + suffix)) {
            name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
        }
        return name + suffix;
    }

    /** Alters the table where it can, which keeps its grants and the views that read it. */
    private void reshape(Workshop workshop, Entry before) {
        String table = session.name(entry.tableName());
        Set<String> indexed = new HashSet<>(before.key);
        before.indexes.stream().filter(entry.indexes::contains).forEach(index -> indexed.addAll(index.columns()));
        boolean inPlace = connector.retype(table, "", "").isPresent()
                && before.key.equals(entry.key)
                && indexed.stream()
                        .allMatch(column -> Objects.equals(before.columns.get(column), entry.columns.get(column)));
        if (!inPlace) {
            workshop.drop(entry.tableName());
            create(workshop);
            return;
        }
        before.indexes.stream()
                .filter(index -> !entry.indexes.contains(index))
                .forEach(index -> session.execute(connector.dropIndex(session, entry.tableName(), nameOf(index))));
        TableName place = workshop.edit(entry.tableName(), false);
        entry.columns.forEach((column, type) -> {
            if (!before.columns.containsKey(column)) {
                session.execute("ALTER TABLE %s ADD %s %s".formatted(table, session.name(column), type));
            } else if (!type.equals(before.columns.get(column))) {
                session.execute(
                        connector.retype(table, session.name(column), type).orElseThrow());
            }
        });
        before.columns.keySet().stream()
                .filter(column -> !entry.columns.containsKey(column))
                .forEach(column ->
                        session.execute("ALTER TABLE %s DROP COLUMN %s".formatted(table, session.name(column))));
        sendAll(place, false);
        entry.indexes.stream().filter(index -> !before.indexes.contains(index)).forEach(index -> index(place, index));
    }

    private void patch(TableName place, Entry before, Delta changes) {
        String from = "DELETE FROM " + session.name(place) + " WHERE ";
        changes.firstAppended()
                .ifPresent(first -> removed += session.execute(from + session.names(changes.key()) + " >= " + first));
        changes.staleKeys().ifPresent(keys -> remove(place, keys));
        Scratch rows = engine.materialize("touched", changes.rows());
        if (before.rows - removed + rows.rows() == entry.rows) {
            send(place, rows.name(), rows.rows(), false);
            sent = rows.rows();
        } else {
            // Someone else has changed the copy.
            session.execute("DELETE FROM " + session.name(place));
            sendAll(place, false);
        }
        engine.release(rows);
    }

    private void remove(TableName place, String query) {
        if (workTables.isEmpty()) {
            removeListed(place, query);
            return;
        }
        Scratch keys = engine.materialize("stale", query);
        if (workTables.get().areWorth(keys.rows())) {
            // A key that came and went since the last sync may be longer than the copy's column.
            List<Column> key = engine.describe("SELECT * FROM " + keys);
            List<String> names = entry.key.stream().map(session::name).toList();
            for (String table : workTables
                    .get()
                    .fill(
                            loadable(key, keys.name()),
                            key,
                            Sizes.of(engine, keys.name(), key).types(connector))) {
                removed += session.execute(connector.deleteMatching(session.name(place), table, names));
            }
        } else {
            removeListed(place, "SELECT * FROM " + keys);
        }
        engine.release(keys);
    }

    private void removeListed(TableName place, String keys) {
        String from = "DELETE FROM " + session.name(place) + " WHERE ";
        List<Object> values = new ArrayList<>();
        Runnable flush = () -> {
            int count = values.size() / entry.key.size();
            String condition = entry.key.size() == 1
                    ? session.names(entry.key) + " IN (" + String.join(",", Collections.nCopies(count, "?")) + ")"
                    : String.join(
                            " OR ",
                            Collections.nCopies(count, Sql.all(entry.key, column -> session.name(column) + " = ?")));
            removed += count == 0 ? 0 : session.execute(from + condition, values);
            values.clear();
        };
        engine.stream(keys, row -> {
            row.values().forEach(value -> values.add(Objects.requireNonNull(value)));
            if (values.size() >= PARAMETERS_AT_ONCE) {
                flush.run();
            }
        });
        flush.run();
    }

    private void sendAll(TableName place, boolean fresh) {
        send(place, source.name().toString(), entry.rows, fresh);
        sent = entry.rows;
        removed = former == null ? 0 : former.rows;
    }

    private void send(TableName place, String relation, long rows, boolean fresh) {
        String query = loadable(columns, relation);
        if (workTables.isPresent() && workTables.get().areWorth(rows)) {
            workTables.get().insert(place, columns, workTables.get().fill(query, columns, entry.columns));
        } else {
            connector.load(session, place, columns, fresh, sink -> engine.stream(query, sink));
        }
    }

    private String loadable(List<Column> wanted, String relation) {
        return "SELECT %s FROM %s".formatted(connector.loadsPacked() ? DuckDbTables.packed(wanted) : "*", relation);
    }
}
