package org.starwright.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.sql.Sql;

/** The change records that the warehouse holds of its last runs. */
public final class ChangeRecords {
    /** A counter under a name that no object can have. */
    private static final String COMPLETE_FROM = "change record";

    private ChangeRecords() {}

    static void write(Engine engine, long run, List<Change> changes) {
        engine.execute("INSERT INTO %s VALUES %s"
                .formatted(
                        PrivateSchema.CHANGES,
                        IntStream.range(0, changes.size())
                                .mapToObj(step ->
                                        "(%s, %s, %s)".formatted(run, step, Sql.literal(Json.write(changes.get(step)))))
                                .collect(Collectors.joining(", "))));
    }

    /** The records of runs that cannot be taken back serve only the targets, and have a window of their own. */
    static void expire(Engine engine) {
        List<Long> runs = recordedRuns(engine);
        if (runs.size() <= Journal.UNDO_WINDOW) {
            return;
        }
        List<Long> undoable = undoableRuns(engine);
        List<Long> expired = Stream.concat(
                        undoable.stream().skip(Journal.UNDO_WINDOW),
                        runs.stream().filter(run -> !undoable.contains(run)).skip(Journal.UNDO_WINDOW))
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
        if (undoable.size() > Journal.UNDO_WINDOW) {
            engine.execute("DELETE FROM %s WHERE run < %s"
                    .formatted(PrivateSchema.EARLIER_OBJECTS, undoable.get(Journal.UNDO_WINDOW - 1)));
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
