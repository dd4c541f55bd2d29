package org.starwright.spark;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.starwright.engine.Cluster;
import org.starwright.engine.Scratch;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.WorkFolder;
import org.starwright.sql.Column;

/**
 * Runs the load logic's tasks on the cluster.
 *
 * @param bytes how much the tasks read
 */
record Executors(Sessions sessions, Calls calls, Spills spills, Relations relations, long bytes) implements Cluster {
    @Override
    public int shares() {
        return sessions.shares(bytes, sessions.context().defaultParallelism());
    }

    @Override
    public <T> List<T> run(List<Task<T>> tasks) {
        return calls.call("-- read " + bytes + " bytes", () -> sessions.run(tasks, 2 * shares()));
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
