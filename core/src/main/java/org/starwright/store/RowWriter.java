package org.starwright.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.row.Batch;
import org.starwright.row.NumberedInput;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredLink;
import org.starwright.state.StoredRows;
import org.starwright.state.TableWriter;

/** Writes rows of a keyed table or a fact to the users' table and its kept values together. */
final class RowWriter {
    private final RunContext context;
    private final Engine engine;
    private final Work work;
    private final ObjectState state;
    private final LinkKeys links;
    private final UsualInputs usual;
    private final TableWriter table;
    private final TableWriter kept;
    private final List<String> identity;
    private final List<String> tableColumns;
    private final List<String> keptColumns;

    RowWriter(RunContext context, Batch batch, ObjectState state, LinkKeys links) {
        this.context = context;
        this.engine = context.engine();
        this.work = batch.work();
        this.state = state;
        this.links = links;
        this.usual = new UsualInputs(context, batch, state);
        this.table = context.writer(state);
        this.kept = context.keptWriter(state);
        this.identity = state.identity;
        this.tableColumns = Stream.of(
                        identity.stream(),
                        state.links.stream().map(StoredLink::column),
                        Stream.of("is_active").filter(batch.dataset()::generates),
                        state.tableColumns().stream()
                                .filter(StoredColumn::holdsData)
                                .map(StoredColumn::name))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        this.keptColumns = state.keptColumns().stream().map(StoredColumn::name).toList();
    }

    /** The name under which a relation that is written gives one of the columns that identify a row. */
    static String id(String column) {
        return "_id_" + column;
    }

    private String tableRows(String resolved, String orElse) {
        Map<String, String> generated = new HashMap<>();
        state.links.forEach(link ->
                generated.put(link.column(), "coalesce(%s, %s)".formatted(Sql.name(LinkKeys.resolved(link)), orElse)));
        identity.forEach(column -> generated.put(column, Sql.name(id(column))));
        state.column("is_active")
                .filter(column -> !column.holdsData())
                .ifPresent(column -> generated.put(column.name(), "true"));
        return "(SELECT %s FROM %s w)"
                .formatted(
                        Sql.list(
                                tableColumns,
                                column -> Sql.as(generated.getOrDefault(column, Sql.name(column)), column)),
                        resolved);
    }

    private String keptRows(String rows) {
        return keptRows(rows, true, Set.of());
    }

    private String keptRows(String rows, boolean anyUnknown, Set<String> sifted) {
        return "(SELECT %s, %s FROM %s w %s)"
                .formatted(
                        Sql.list(identity, column -> Sql.as(Sql.name(id(column)), column)),
                        Sql.list(
                                state.keptColumns(),
                                column -> Sql.as(
                                        keptValue(column, anyUnknown, sifted).orElse(Sql.cast("NULL", column.type())),
                                        column.name())),
                        rows,
                        usual.joins(sifted));
    }

    private Optional<String> keptValue(StoredColumn column, boolean anyUnknown, Set<String> sifted) {
        return column.in(StoredColumn.Place.LINK)
                ? links.unrecoverable(column.name(), anyUnknown)
                : usual.keptForm(column.name(), sifted);
    }

    private String worthKeeping(String keptRows) {
        return "(SELECT * FROM %s w WHERE %s)"
                .formatted(keptRows, Sql.any(keptColumns, column -> Sql.name(column) + " IS NOT NULL"));
    }

    private List<String> keptLayout() {
        return Stream.concat(identity.stream(), keptColumns.stream()).toList();
    }

    /** What new rows keep. They have the numbered inputs without their texts. */
    private String keptOfNew(String rows, boolean anyUnknown) {
        List<NumberedInput> needed = state.keptColumns().stream()
                .filter(column -> keptValue(column, anyUnknown, Set.of()).isPresent())
                .flatMap(column -> Stream.ofNullable(work.numbered().get(column.name())))
                .map(input -> usual.unusual().getOrDefault(input.name(), input))
                .toList();
        return worthKeeping(keptRows(
                NumberedInput.spelt(rows, needed), anyUnknown, usual.unusual().keySet()));
    }

    /** Adds new rows to a table. */
    long insert(String rows) {
        return insert(rows, () -> keptOfNew(rows, true));
    }

    /** Adds rows that have been taken out of it. */
    long restore(String rows) {
        return insert(rows, () -> worthKeeping(keptRows(rows)));
    }

    private long insert(String rows, Supplier<String> keptRows) {
        long count = table.insert(identity, tableColumns, tableRows(rows, "0"));
        if (count > 0 && !keptColumns.isEmpty()) {
            kept.insert(identity, keptLayout(), keptRows.get());
        }
        return count;
    }

    /**
     * Adds facts whose numbers start at {@code first}. They are written in one pass on the hope that every link matches,
     * and only those that did not are gone over again.
     */
    void append(String rows, long first) {
        String number = identity.get(0);
        table.append(number, first, tableColumns, tableRows(links.resolve(rows, work.numbered()), "NULL"));
        String added = "%s t WHERE %s >= %s".formatted(state.tableName(), Sql.name(number), first);
        String unresolved = Sql.any(state.links, link -> Sql.name(link.column()) + " IS NULL");
        if (!state.links.isEmpty() && engine.count(added + " AND " + unresolved) > 0) {
            String numbered = "(SELECT * FROM %s w WHERE %s IN (SELECT %s FROM %s AND %s))"
                    .formatted(rows, Sql.name(id(number)), Sql.name(number), added, unresolved);
            Scratch lacking = work.hold(
                    "unmatched",
                    "SELECT * FROM "
                            + NumberedInput.spelt(numbered, work.numbered().values()) + " w");
            links.provide(lacking.name());
            table.update(identity, tableColumns, tableRows(links.resolve(lacking.name(), Map.of()), "0"));
        }
        boolean anyUnknown = noteUnknown(added);
        if (!keptColumns.isEmpty()) {
            kept.append(number, first, keptLayout(), keptOfNew(rows, anyUnknown));
        }
    }

    /** Counts the rows that have key 0 in each link, and tells whether any has. */
    private boolean noteUnknown(String rows) {
        boolean any = false;
        for (StoredLink link : state.links) {
            long count = engine.count("(SELECT * FROM %s) t WHERE %s = 0".formatted(rows, Sql.name(link.column())));
            context.tally(state.name).note(count, "facts with the unknown " + link.name() + " (key 0)");
            any |= count > 0;
        }
        return any;
    }

    /** Overwrites the stored rows that differ from these, and returns the identities of those that users see change. */
    Scratch update(String rows) {
        return update(rows, tableColumns);
    }

    /** The same for stored rows that were computed again, which leaves a dictionary's inactive ones so. */
    Scratch refresh(String rows) {
        return update(
                rows,
                tableColumns.stream()
                        .filter(column -> !column.equals("is_active")
                                || state.column(column).orElseThrow().holdsData())
                        .toList());
    }

    private Scratch update(String rows, List<String> columns) {
        Scratch resolved = resolve(rows);
        Scratch changed = work.hold("changed", table.differing(identity, columns, tableRows(resolved.name(), "0")));
        if (!changed.isEmpty()) {
            table.replace(identity, changed);
            noteUnknown(changed.name());
        }
        if (!keptColumns.isEmpty() && !resolved.isEmpty()) {
            // The load matters only to rejected rows that are tried again, so a file saved again rewrites nothing.
            List<String> compared = keptColumns.stream()
                    .filter(column -> !column.equals(StoredRows.LOAD) || state.waitingRejects > 0)
                    .toList();
            Scratch stale = work.hold(
                    "kept",
                    "SELECT n.* FROM %s n LEFT JOIN %s k ON %s WHERE NOT %s"
                            .formatted(
                                    keptRows(resolved.name()),
                                    state.keptTable(),
                                    Sql.same("k", "n", identity),
                                    Sql.same("k", "n", compared)));
            if (!stale.isEmpty()) {
                kept.delete(identity, stale.name());
                kept.insert(identity, keptLayout(), worthKeeping(stale.name()));
            }
        }
        engine.release(resolved);
        return changed;
    }

    private Scratch resolve(String rows) {
        Scratch resolved = engine.materialize("resolved", "SELECT * FROM " + links.resolve(rows, Map.of()) + " w");
        if (state.links.isEmpty()
                || engine.count(resolved + " WHERE "
                                + Sql.any(state.links, link -> Sql.name(LinkKeys.resolved(link)) + " IS NULL"))
                        == 0) {
            return resolved;
        }
        engine.release(resolved);
        links.provide(rows);
        return engine.materialize("resolved", "SELECT * FROM " + links.resolve(rows, Map.of()) + " w");
    }

    /** Removes the rows with these identities. A stored dictionary keeps them, inactive. */
    long remove(Scratch rows) {
        if (rows.isEmpty()) {
            return 0;
        }
        String identities = "(SELECT %s, false AS is_active FROM %s w)"
                .formatted(Sql.list(identity, column -> Sql.as(Sql.name(id(column)), column)), rows);
        if (state.column("is_active").filter(column -> !column.holdsData()).isPresent()) {
            return table.update(identity, List.of("is_active"), identities);
        }
        if (!keptColumns.isEmpty()) {
            kept.delete(identity, identities);
        }
        return table.delete(identity, identities);
    }
}
