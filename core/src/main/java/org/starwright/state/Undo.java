package org.starwright.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.model.ObjectKind;
import org.starwright.report.UndoReport;
import org.starwright.sql.Sql;

/** Takes back the last run that changed anything, inside the caller's transaction. */
public final class Undo {
    /** The detail of a view's state that holds the SQL by which it is stored. */
    public static final String VIEW_SQL = "sql";

    private final Engine engine;

    public Undo(Engine engine) {
        this.engine = engine;
    }

    public UndoReport takeBack() {
        List<Long> undoable =
                !PrivateSchema.exists(engine, engine.tables()) ? List.of() : ChangeRecords.undoableRuns(engine);
        if (undoable.isEmpty()) {
            throw nothingToUndo();
        }
        long run = undoable.get(0);
        List<Change> changes = new ArrayList<>(ChangeRecords.recorded(engine, run));
        changes.removeIf(Change::lasting);
        List<String> objects = changes.stream()
                .map(Change::object)
                .filter(name -> !name.equals(Audit.SCHEMA))
                .distinct()
                .toList();
        States states = new States(engine, true);
        long undo = new Audit(engine).nextRun();
        Set<TableName> keyless = states.all().stream()
                .filter(state -> state.identity.isEmpty())
                .map(ObjectState::tableName)
                .collect(Collectors.toSet());
        StoredViews.all(engine).forEach(view -> engine.execute("DROP VIEW IF EXISTS " + view.tableName()));
        Collections.reverse(changes);
        Set<String> lasting = new HashSet<>(Set.of(""));
        for (ObjectState state : states.all()) {
            if (state.is(ObjectKind.ENUMERATION) && keepNumbers(state, changes, undo)) {
                lasting.add(state.name);
            }
        }
        changes.stream().filter(change -> !change.isRedefinition()).forEach(this::revert);
        states.save(run);
        restoreStates(run, lasting);
        StoredViews.create(engine);
        ChangeRecords.leaveTrace(engine, run, undo, keyless);
        return new UndoReport(run, new Audit(engine).markUndone(run), objects, undoable.size() - 1);
    }

    public static StarwrightException nothingToUndo() {
        return StarwrightException.data(
                null,
                "There is nothing to undo.",
                "'undo' takes back the last " + Journal.UNDO_WINDOW + " runs that changed anything.");
    }

    private void revert(Change change) {
        TableName table = change.tableName();
        TableName copy = PrivateSchema.table(change.detail());
        engine.execute(
                switch (change.kind()) {
                    case CREATED -> "DROP TABLE IF EXISTS " + table;
                    case REPLACED -> "CREATE OR REPLACE TABLE %s AS SELECT * FROM %s".formatted(table, copy);
                    case RENAMED -> "ALTER TABLE %s RENAME TO %s".formatted(table, Sql.name(change.detail()));
                    case APPENDED ->
                        "DELETE FROM %s WHERE %s >= %s"
                                .formatted(table, Sql.names(change.key()), Long.parseLong(change.detail()));
                    case ADDED -> TableWriter.deletion(table, change.key(), copy.toString());
                    case OVERWRITTEN ->
                        "%s; INSERT INTO %s SELECT * FROM %s"
                                .formatted(TableWriter.deletion(table, change.key(), copy.toString()), table, copy);
                });
    }

    /**
     * Gives an enumeration its former names, which the restored views use, and leaves it its rows. Returns false if the
     * run built it afresh, since the restored facts need the former numbers.
     */
    private boolean keepNumbers(ObjectState enumeration, List<Change> changes, long undo) {
        List<Change> own = changes.stream()
                .filter(change -> change.object().equals(enumeration.name))
                .toList();
        if (own.stream().anyMatch(change -> change.kind() != Change.Kind.RENAMED)) {
            engine.execute("DROP TABLE IF EXISTS " + enumeration.tableName());
            return false;
        }
        for (Change change : own) {
            if (!change.isRedefinition()) {
                enumeration.table = change.detail();
            } else if (!change.key().isEmpty()) {
                renameColumns(enumeration, change.key().get(0), change.key().get(1));
                enumeration.version = undo + ".1";
            }
        }
        return true;
    }

    private void renameColumns(ObjectState enumeration, String index, String value) {
        StoredColumn numbers = enumeration.columns.get(0);
        StoredColumn values = enumeration.columns.get(1);
        Scratch rows = engine.materialize(
                "renamed",
                "SELECT %s, %s FROM %s"
                        .formatted(
                                Sql.as(Sql.name(numbers.name()), index),
                                Sql.as(Sql.name(values.name()), value),
                                enumeration.tableName()));
        engine.execute("CREATE OR REPLACE TABLE %s AS SELECT * FROM %s".formatted(enumeration.tableName(), rows));
        engine.release(rows);
        enumeration.identity = List.of(index);
        enumeration.key = List.of(value);
        enumeration.columns = List.of(
                StoredColumn.generated(index, numbers.type(), numbers.place()),
                StoredColumn.generated(value, values.type(), values.place()));
    }

    /** Later runs that changed no table may still have noted files as read, so their states go back too. */
    private void restoreStates(long run, Set<String> lasting) {
        String earlier = "%s WHERE run >= %s AND name NOT IN (%s)"
                .formatted(PrivateSchema.EARLIER_OBJECTS, run, Sql.list(lasting, Sql::literal));
        engine.execute("""
                DELETE FROM %1$s WHERE name IN (SELECT name FROM %2$s);
                INSERT INTO %1$s
                SELECT name, state
                FROM (SELECT *, row_number() OVER (PARTITION BY name ORDER BY run) AS place FROM %2$s) e
                WHERE place = 1 AND state IS NOT NULL;
                DELETE FROM %3$s WHERE run >= %4$s""".formatted(PrivateSchema.OBJECTS, earlier, PrivateSchema.EARLIER_OBJECTS, run));
    }
}
