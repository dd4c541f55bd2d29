package org.starwright.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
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
        List<String> objects = changes.stream()
                .filter(change -> !change.lasting())
                .map(Change::object)
                .filter(name -> !name.equals(Audit.SCHEMA))
                .distinct()
                .toList();
        Set<TableName> keyless = new States(engine, true)
                .all().stream()
                        .filter(state -> state.identity.isEmpty())
                        .map(ObjectState::tableName)
                        .collect(Collectors.toSet());
        StoredViews.all(engine).forEach(view -> engine.execute("DROP VIEW IF EXISTS " + view.tableName()));
        Collections.reverse(changes);
        changes.stream().filter(change -> !change.lasting()).forEach(this::revert);
        restoreStates(run, changes);
        StoredViews.create(engine);
        ChangeRecords.leaveTrace(engine, run, new Audit(engine).nextRun(), keyless);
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

    /** Later runs that changed no table may still have noted files as read, so their states go back too. */
    private void restoreStates(long run, List<Change> changes) {
        Set<String> lasting = new HashSet<>(Set.of(""));
        new States(engine, true)
                .all().stream()
                        .filter(state -> state.is(ObjectKind.ENUMERATION))
                        .forEach(state -> lasting.add(state.name));
        changes.stream().filter(change -> !change.lasting()).forEach(change -> lasting.remove(change.object()));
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
