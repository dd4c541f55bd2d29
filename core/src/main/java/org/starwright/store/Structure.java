package org.starwright.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredLink;
import org.starwright.state.StoredRows;
import org.starwright.state.TableWriter;

/** Gives an object's stored table and its kept values the columns that are wanted, and loses no data on the way. */
public final class Structure {
    /** The values of the generated columns in a member that has just one version. */
    public static final Map<String, String> ONE_VERSION = Map.of(
            Validity.FROM,
            Validity.BEGINNING,
            Validity.TO,
            Validity.END,
            "is_current",
            "true",
            "version",
            "1",
            "is_inferred",
            "false",
            "is_deleted",
            "false",
            "is_active",
            "true");

    private final RunContext context;
    private final ObjectState state;
    private final StoredRows before;
    private final FormerValues values;

    public Structure(RunContext context, ObjectState state) {
        this.context = context;
        this.state = state;
        this.before = context.stored(state);
        this.values = new FormerValues(context, state, before);
    }

    /** Makes the changes that a batch needs, and tells whether the users' table was created or altered. */
    public boolean apply(Batch batch, List<StoredColumn> wanted, List<StoredLink> links) {
        Dataset dataset = batch.dataset();
        Set<String> generated = wanted.stream()
                .filter(column -> !column.holdsData())
                .map(StoredColumn::name)
                .collect(Collectors.toSet());
        for (StoredColumn column : wanted) {
            if (column.holdsData()
                    && column.in(StoredColumn.Place.TABLE)
                    && (generated.contains(column.name()) || dataset.generates(column.name()))) {
                throw StarwrightException.model(
                        batch.layout()
                                .spec(column.name())
                                .map(spec -> spec.name().position())
                                .orElse(dataset.position()),
                        "%s: the column '%s' clashes with the generated column of that name."
                                .formatted(dataset.name(), column.name()),
                        "Rename it, as in columns: { source_%1$s: { source: %1$s } }, or leave it out with drop: [%1$s]."
                                .formatted(column.name()));
            }
        }
        if (!dataset.isReplaced()) {
            wanted.stream()
                    .filter(column -> column.role() == StoredColumn.Role.INPUT)
                    .forEach(column -> values.requireFit(dataset, column));
        }
        if (dataset.is(ObjectKind.FACT)
                && batch.refresh().redefined()
                && context.settings().rehearsal()
                && !context.settings().withRows()) {
            // A check has no more use for the stored facts, and altering their table would copy them all.
            context.writer(state).emptyForRehearsal();
            context.keptWriter(state).emptyForRehearsal();
        }
        // A tree's columns are settled once the rows are stored.
        Stream<StoredColumn> tree = state.tableColumns().stream()
                .filter(column -> column.role() == StoredColumn.Role.GENERATED
                        && !generated.contains(column.name())
                        && dataset.generates(column.name()));
        return apply(Stream.concat(wanted.stream(), tree).toList(), links);
    }

    /** Makes the changes, and tells whether the users' table was created or altered. */
    public boolean apply(List<StoredColumn> wanted, List<StoredLink> links) {
        TableWriter table = context.writer(state);
        boolean isNew = before.columns().isEmpty();
        List<StoredColumn> formerTable = state.tableColumns();
        List<Column> formerKept = keptLayout(state);
        List<StoredColumn> columns = new ArrayList<>();
        wanted.forEach(column -> columns.add(column.with(
                column.place(),
                column.role(),
                isNew
                        ? 0
                        : values.formerOf(column)
                                .filter(former -> former.role() != StoredColumn.Role.RETIRED)
                                .map(StoredColumn::since)
                                .orElse(state.loads + 1))));
        columns.addAll(retire(formerTable, wanted));
        state.columns = columns;
        state.links = links;

        // The kept values come first, since they may be read from the users' table as it was.
        List<Column> kept = keptLayout(state);
        boolean keptChanges = !isNew && !kept.isEmpty() && (!kept.equals(formerKept) || !links.equals(before.links()));
        Scratch keptRows = keptChanges ? context.engine().materialize("kept", values.keptRows(kept)) : null;
        List<Column> layout =
                state.tableColumns().stream().map(StoredColumn::column).toList();
        boolean altered =
                !layout.equals(formerTable.stream().map(StoredColumn::column).toList());
        if (isNew) {
            table.create(layout);
            context.restructured("Create " + state.table + ".");
        } else if (altered) {
            table.rewrite(layout, values.carried(state.tableColumns(), "true"));
            report(formerTable);
        }
        TableWriter keptTable = context.keptWriter(state);
        if (kept.isEmpty()) {
            keptTable.drop();
        } else if (keptRows != null) {
            keptTable.rewrite(kept, "SELECT * FROM " + keptRows);
            context.engine().release(keptRows);
        } else if (isNew) {
            keptTable.create(kept);
        }
        return altered;
    }

    private List<StoredColumn> retire(List<StoredColumn> former, List<StoredColumn> wanted) {
        Set<String> names = wanted.stream()
                .filter(column -> column.in(StoredColumn.Place.TABLE))
                .map(StoredColumn::name)
                .collect(Collectors.toSet());
        return former.stream()
                .filter(column ->
                        !names.contains(column.name()) && !context.settings().prune())
                .map(column -> column.with(StoredColumn.Place.TABLE, StoredColumn.Role.RETIRED, column.since()))
                .toList();
    }

    private void report(List<StoredColumn> former) {
        Map<String, SqlType> types = former.stream()
                .collect(Collectors.toMap(
                        StoredColumn::name, StoredColumn::type, (left, right) -> left, LinkedHashMap::new));
        for (StoredColumn column : state.tableColumns()) {
            SqlType type = types.remove(column.name());
            if (type == null) {
                context.restructured("Add the column %s.%s (%s).".formatted(state.table, column.name(), column.type()));
            } else if (!type.equals(column.type())) {
                context.restructured(
                        "Change %s.%s from %s to %s.".formatted(state.table, column.name(), type, column.type()));
            }
        }
        types.keySet().forEach(name -> context.restructured("Drop the column %s.%s.".formatted(state.table, name)));
    }

    /** The kept table's columns: none if nothing is kept, and all for a table without a key. */
    static List<Column> keptLayout(ObjectState state) {
        if (state.keptColumns().isEmpty()) {
            return List.of();
        }
        Stream<StoredColumn> own = state.tableColumns().stream()
                .filter(column -> state.identity.isEmpty()
                        ? column.holdsData() || keepsRetired(state, column)
                        : state.identity.contains(column.name()));
        return Stream.concat(own, state.keptColumns().stream())
                .map(StoredColumn::column)
                .toList();
    }

    /** Without a key, only the kept rows tell which row a retired column's value belongs to. */
    static boolean keepsRetired(ObjectState state, StoredColumn column) {
        return column.role() == StoredColumn.Role.RETIRED && state.has(Work.ORDINAL) && !state.has(column.name());
    }

    /** Gives one of the object's further private tables these columns, carrying over the values that it has. */
    public void conform(TableName name, List<StoredColumn> columns) {
        TableWriter table = context.journal().writer(state.name, name);
        List<Column> layout = columns.stream().map(StoredColumn::column).toList();
        if (!table.exists()) {
            table.create(layout);
            return;
        }
        Map<String, SqlType> held = context.engine().describe("SELECT * FROM " + name).stream()
                .collect(Collectors.toMap(Column::name, Column::type));
        if (held.size() != layout.size()
                || !layout.stream()
                        .allMatch(column -> held.containsKey(column.name())
                                && column.type()
                                        .sql()
                                        .equals(held.getOrDefault(column.name(), SqlType.TEXT)
                                                .sql()))) {
            table.rewrite(layout, values.fromPrivateTable(name, held, columns));
        }
    }

    /** Gives a column that has no type yet, or a narrower one, another. */
    public void retype(String name, SqlType type) {
        apply(
                state.columns.stream()
                        .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                        .map(column -> column.name().equals(name)
                                ? StoredColumn.of(name, type, column.place(), column.role(), column.origin())
                                : column)
                        .toList(),
                state.links);
    }

    /** Writes out each kept value in full. */
    void rewriteKept() {
        List<Column> kept = keptLayout(state);
        context.keptWriter(state).rewrite(kept, values.keptRows(kept));
    }
}
