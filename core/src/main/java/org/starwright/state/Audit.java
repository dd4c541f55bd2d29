package org.starwright.state;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.report.ObjectReport;
import org.starwright.sql.Sql;

/** The tables of the schema {@code audit}, which users query. */
public final class Audit {
    public static final String SCHEMA = "audit";
    public static final TableName RUNS = new TableName(SCHEMA, "runs");
    public static final TableName RUN_OBJECTS = new TableName(SCHEMA, "run_objects");
    public static final TableName REJECTS = new TableName(SCHEMA, "rejects");
    public static final TableName UNMATCHED = new TableName(SCHEMA, "unmatched");

    private final Engine engine;

    public Audit(Engine engine) {
        this.engine = engine;
    }

    static void create(Engine engine) {
        engine.execute("""
                CREATE SCHEMA IF NOT EXISTS audit;
                CREATE TABLE %s (run BIGINT, command STRING, status STRING, as_of TIMESTAMP, started_at TIMESTAMP, seconds DOUBLE, message STRING);
                CREATE TABLE %s (run BIGINT, object STRING, read BIGINT, loaded BIGINT, unchanged BIGINT, filtered BIGINT, repeated BIGINT,
                    rejected BIGINT, inserted BIGINT, updated BIGINT, deleted BIGINT, seconds DOUBLE);
                CREATE TABLE %s (run BIGINT, object STRING, file STRING, line BIGINT, column_name STRING, value STRING, reason STRING,
                    severity STRING, row_text STRING);
                CREATE TABLE %s (dictionary STRING, system STRING, value STRING, row_count BIGINT, suggestion STRING)""".formatted(RUNS, RUN_OBJECTS, REJECTS, UNMATCHED));
    }

    public long nextRun() {
        return engine.row("SELECT max(run) FROM " + RUNS).number(0) + 1;
    }

    /** Lists a run. It failed if there is a message. */
    public void addRun(
            long run,
            String command,
            LocalDateTime asOf,
            LocalDateTime startedAt,
            Duration elapsed,
            @Nullable String failure) {
        engine.execute("INSERT INTO %s VALUES (%s, %s, %s, %s, %s, %s, %s)"
                .formatted(
                        RUNS,
                        run,
                        Sql.literal(command),
                        Sql.literal(failure == null ? "succeeded" : "failed"),
                        Sql.literal(asOf),
                        Sql.literal(startedAt),
                        seconds(elapsed),
                        Sql.literal(failure)));
    }

    /** Lists what a run did to the objects that it read or changed. */
    public void addObjects(long run, List<ObjectReport> objects) {
        List<ObjectReport> busy = objects.stream()
                .filter(object -> object.rows().read() + object.inserted() + object.updated() + object.deleted() > 0)
                .toList();
        if (!busy.isEmpty()) {
            engine.execute("INSERT INTO %s VALUES %s".formatted(RUN_OBJECTS, Sql.list(busy, object -> {
                ObjectReport.RowCounts rows = object.rows();
                List<Long> counts = List.of(
                        rows.read(),
                        rows.loaded(),
                        rows.unchanged(),
                        rows.filtered(),
                        rows.repeated(),
                        rows.rejected(),
                        object.inserted(),
                        object.updated(),
                        object.deleted());
                return "(%s, %s, %s, %s)"
                        .formatted(
                                run,
                                Sql.literal(object.name()),
                                Sql.list(counts, String::valueOf),
                                seconds(object.elapsed()));
            })));
        }
    }

    private static double seconds(Duration elapsed) {
        return elapsed.toMillis() / 1000.0;
    }

    /** Returns the run's time. */
    LocalDateTime markUndone(long run) {
        engine.execute("UPDATE %s SET status = 'undone' WHERE run = %s".formatted(RUNS, run));
        return (LocalDateTime)
                Objects.requireNonNull(engine.row("SELECT as_of FROM %s WHERE run = %s".formatted(RUNS, run))
                        .get(0));
    }

    /** The number of the last run of this command that committed; 0 if there is none. */
    public long lastRunOf(String command) {
        return engine.row("SELECT max(run) FROM %s WHERE command = %s AND status <> 'failed'"
                        .formatted(RUNS, Sql.literal(command)))
                .number(0);
    }

    public Optional<LocalDateTime> lastStart() {
        return Optional.ofNullable((LocalDateTime)
                engine.row("SELECT max(started_at) FROM " + RUNS).get(0));
    }
}
