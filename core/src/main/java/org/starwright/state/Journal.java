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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.sql.Sql;

/** A run's change record. Every write to a stored table goes through a {@link TableWriter} that notes it here first. */
public final class Journal {
    /** How many runs can be taken back. */
    public static final int UNDO_WINDOW = 10;

    /** A counter under a name that no object can have. */
    private static final String COMPLETE_FROM = "change record";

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
    public void viewChanged(TableName view, boolean exists) {
        setExists(view, exists);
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
        write(engine, run, changes);
        expire(engine);
    }

    private static void write(Engine engine, long run, List<Change> changes) {
        engine.execute("INSERT INTO %s VALUES %s"
                .formatted(
                        PrivateSchema.CHANGES,
                        IntStream.range(0, changes.size())
                                .mapToObj(step ->
                                        "(%s, %s, %s)".formatted(run, step, Sql.literal(Json.write(changes.get(step)))))
                                .collect(Collectors.joining(", "))));
    }

    /** The records of runs that cannot be taken back serve only the targets, and have a window of their own. */
    private static void expire(Engine engine) {
        List<Long> runs = recordedRuns(engine);
        if (runs.size() <= UNDO_WINDOW) {
            return;
        }
        List<Long> undoable = undoableRuns(engine);
        List<Long> expired = Stream.concat(
                        undoable.stream().skip(UNDO_WINDOW),
                        runs.stream().filter(run -> !undoable.contains(run)).skip(UNDO_WINDOW))
                .toList();
        if (expired.isEmpty()) {
            return;
        }
        expired.forEach(run -> discard(engine, run));
        engine.execute("""
                DELETE FROM %1$s WHERE name = %2$s;
                INSERT INTO %1$s VALUES (%2$s, %3$s)""".formatted(
                        PrivateSchema.COUNTERS,
                        Sql.literal(COMPLETE_FROM),
                        Math.max(completeFrom(engine), Collections.max(expired) + 1)));
        if (undoable.size() > UNDO_WINDOW) {
            engine.execute("DELETE FROM %s WHERE run < %s"
                    .formatted(PrivateSchema.EARLIER_OBJECTS, undoable.get(UNDO_WINDOW - 1)));
        }
    }

    /** The first run from which no record has been let go. */
    public static long completeFrom(Engine engine) {
        return engine.row("SELECT max(next_key) FROM %s WHERE name = %s"
                        .formatted(PrivateSchema.COUNTERS, Sql.literal(COMPLETE_FROM)))
                .number(0);
    }

    /** The runs that can be taken back, latest first. */
    static List<Long> undoableRuns(Engine engine) {
        return engine.query("SELECT run, change FROM %s ORDER BY run DESC".formatted(PrivateSchema.CHANGES)).stream()
                .filter(row -> !Json.read(Change.class, row.text(1)).lasting())
                .map(row -> row.number(0))
                .distinct()
                .toList();
    }

    /**
     * Replaces the record of a run that was taken back by a lasting one of the undo, which tells the targets what was
     * touched. It keeps keys and no rows, so a table without a key counts as made anew.
     */
    static void leaveTrace(Engine engine, long undone, long undo, Set<TableName> keyless) {
        List<Change> trace = new ArrayList<>();
        for (Change change : recorded(engine, undone)) {
            Change.Kind kind = change.kind();
            String detail = change.detail();
            if (kind == Change.Kind.REPLACED || (change.copy().isPresent() && keyless.contains(change.tableName()))) {
                kind = Change.Kind.CREATED;
                detail = "";
            } else if (change.copy().isPresent()) {
                kind = Change.Kind.ADDED;
                detail = "change_" + undo + "_" + trace.size();
                engine.execute("CREATE TABLE %s AS SELECT DISTINCT %s FROM %s"
                        .formatted(
                                PrivateSchema.table(detail),
                                Sql.names(change.key()),
                                change.copy().get()));
            }
            trace.add(new Change(
                    change.object(),
                    kind,
                    change.schema(),
                    change.table(),
                    kind == Change.Kind.CREATED ? List.of() : change.key(),
                    detail,
                    true));
        }
        discard(engine, undone);
        write(engine, undo, trace);
        expire(engine);
    }

    /** The runs whose change records the warehouse holds, latest first. */
    public static List<Long> recordedRuns(Engine engine) {
        return engine.query("SELECT DISTINCT run FROM %s ORDER BY run DESC".formatted(PrivateSchema.CHANGES)).stream()
                .map(row -> row.number(0))
                .toList();
    }

    public static List<Change> recorded(Engine engine, long run) {
        return engine
                .query("SELECT change FROM %s WHERE run = %s ORDER BY step".formatted(PrivateSchema.CHANGES, run))
                .stream()
                .map(row -> Json.read(Change.class, row.text(0)))
                .toList();
    }

    private static void discard(Engine engine, long run) {
        recorded(engine, run).forEach(change -> change.copy().ifPresent(copy -> engine.execute("DROP TABLE " + copy)));
        engine.execute("DELETE FROM %s WHERE run = %s".formatted(PrivateSchema.CHANGES, run));
    }
}
