package org.starwright.spark;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Cluster;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Parcel;
import org.starwright.spark.tasks.WorkFolder;
import org.starwright.sql.Column;

/**
 * Runs the load logic's tasks on the cluster.
 *
 * @param bytes how much the tasks read
 */
record Executors(Sessions sessions, Calls calls, Spills spills, Relations relations, long bytes) implements Cluster {
    private static final long MOST_SHARE_BYTES = 256 << 20;

    private record Outcome<T>(@Nullable T result, @Nullable StarwrightException failure) {
        static <T> Outcome<T> of(Task<T> task) {
            try {
                return new Outcome<>(task.run(), null);
            } catch (StarwrightException failure) {
                // Spark would try the task again, and then report whichever failure came first.
                return new Outcome<>(null, failure);
            }
        }

        T get() {
            if (failure != null) {
                throw failure;
            }
            return Objects.requireNonNull(result);
        }
    }

    /** As many for each core, and none with less than the driver would read by itself. */
    @Override
    public int shares() {
        long cores = sessions.context().defaultParallelism();
        return (int) Math.min(
                (bytes / cores / MOST_SHARE_BYTES + 1) * cores, Math.max(1, bytes / (sessions.smallBytes() + 1)));
    }

    @Override
    public <T> List<T> run(List<Task<T>> tasks) {
        List<Parcel<Task<T>>> sent = tasks.stream().map(Parcel::new).toList();
        return calls
                .call(
                        "-- read " + bytes + " bytes",
                        () -> JavaSparkContext.fromSparkContext(sessions.context())
                                .parallelize(sent, Math.max(1, Math.min(sent.size(), 2 * shares())))
                                .map(task -> new Parcel<>(Outcome.of(task.open())))
                                .collect())
                .stream()
                .map(outcome -> outcome.open().get())
                .toList();
    }

    @Override
    public Depot depot() {
        return calls.guarded("-- spool", spills::newFolder);
    }

    @Override
    public void clear(Depot depot) {
        calls.run("-- release a spool", () -> spills.release((WorkFolder) depot));
    }

    @Override
    public String numbered(List<Deposit> files, List<Column> columns) {
        LogicalPlan rows = calls.guarded("-- spool", () -> {
            ParquetRows.Relation spool = ParquetRows.of(
                    sessions, files, Types.relation(columns, List.of()).schema());
            return spool.select(Stream.concat(
                            Stream.of(Nodes.alias(spool.number(), Scratch.ROW)),
                            spool.columns().stream().map(column -> Nodes.alias(column, column.name())))
                    .toList());
        });
        return "SELECT * FROM " + relations.add("spool", () -> rows);
    }
}
