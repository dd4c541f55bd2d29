package org.starwright.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;

/** A run's change record. Every write to a stored table goes through a {@link TableWriter} that notes it here first. */
public final class Journal {
    /** How many runs can be taken back. */
    public static final int UNDO_WINDOW = 10;

    private final Engine engine;
    private final long run;
    private final Set<TableName> tables;
    private final List<Change> changes = new ArrayList<>();
    private final Set<TableName> recordedWhole = new HashSet<>();
    private final Map<String, Integer> writes = new LinkedHashMap<>();

    public Journal(Engine engine, long run, Set<TableName> tables) {
        this.engine = engine;
        this.run = run;
        this.tables = new HashSet<>(tables);
    }

    public TableWriter writer(String object, TableName table) {
        return new TableWriter(engine, this, object, table, false);
    }

    /** A writer whose changes undo leaves in place. */
    public TableWriter lastingWriter(String object, TableName table) {
        return new TableWriter(engine, this, object, table, true);
    }

    public boolean exists(TableName table) {
        return tables.contains(folded(table));
    }

    /** The object's private tables. */
    public List<TableName> privateTables(String object) {
        return tables.stream()
                .filter(table -> table.schema().equals(PrivateSchema.NAME)
                        && table.name().startsWith(object + ":"))
                .toList();
    }

    public List<Change> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** The version that this run has given an object so far, if it has written to it. */
    public Optional<String> version(String object) {
        return Optional.ofNullable(writes.get(object)).map(count -> run + "." + count);
    }

    /** Notes that a view, which holds no rows to record, has been created or dropped. */
    public void viewChanged(String object, TableName view, boolean exists) {
        redefined(object, view, List.of());
        setExists(view, exists);
    }

    /** Notes a change that touches no row, so that undo takes back this run and not the one before it. */
    public void redefined(String object, TableName table, List<String> formerColumns) {
        add(new Change(object, Change.Kind.RENAMED, table.schema(), table.name(), formerColumns, table.name(), false));
    }

    void setExists(TableName table, boolean exists) {
        if (exists) {
            tables.add(folded(table));
        } else {
            tables.remove(folded(table));
        }
    }

    private static TableName folded(TableName table) {
        return new TableName(table.schema(), table.name().toLowerCase(Locale.ROOT));
    }

    void wrote(String object) {
        writes.merge(object, 1, Integer::sum);
    }

    /** Whether the table's state before this run is on record whole, so that its rows need no more. */
    boolean hasWhole(TableName table) {
        return recordedWhole.contains(table);
    }

    String nextCopyName() {
        return "change_" + run + "_" + changes.size();
    }

    void add(Change change) {
        changes.add(change);
        if (change.kind() == Change.Kind.CREATED || change.kind() == Change.Kind.REPLACED) {
            recordedWhole.add(change.tableName());
        }
    }

    /** Writes the record, and lets go of those that have left the undo window. */
    public void save() {
        if (changes.isEmpty()) {
            return;
        }
        ChangeRecords.write(engine, run, changes);
        ChangeRecords.expire(engine);
    }
}
