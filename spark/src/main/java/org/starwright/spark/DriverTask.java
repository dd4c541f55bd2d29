package org.starwright.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.SHUFFLE_HASH$;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.internal.SQLConf;
import org.starwright.spark.plan.Scala;
import scala.Option;

/** Computes a plan over the driver's own rows in the calling thread, as an executor would. A job would cost more. */
final class DriverTask {
    /** Spark numbers its own tasks upwards from 0. */
    private static final AtomicLong IDS = new AtomicLong(Long.MAX_VALUE / 2);

    private static final JoinHint HASH_THE_RIGHT =
            new JoinHint(Option.empty(), Option.apply(new HintInfo(Option.apply(SHUFFLE_HASH$.MODULE$))));

    private DriverTask() {}

    static boolean hasAllRowsOf(LogicalPlan plan) {
        return Scala.nodes(plan).stream()
                .allMatch(node -> node.children().nonEmpty()
                        || node instanceof LocalRelation
                        || node instanceof OneRowRelation
                        || node instanceof CTERelationRef);
    }

    /** The plan's rows, or at least that many of them. */
    static List<InternalRow> take(SparkSession session, LogicalPlan plan, int most) {
        LogicalPlan optimized = session.sessionState().optimizer().execute(plan);
        if (optimized instanceof LocalRelation known) {
            return Scala.list(known.data());
        }
        SparkPlan task = QueryExecution.prepareExecutedPlan(
                        session, optimized.transformUpWithSubqueries(Scala.rule(DriverTask::inOneTask)))
                .transformUp(Scala.rule(DriverTask::withoutShuffle));
        return SQLExecution.withSQLConfPropagated(session, () -> {
            RDD<InternalRow> rows = task.execute();
            return needsNoShuffle(rows)
                    ? SQLConf.withExistingConf(session.sessionState().conf(), () -> compute(rows, most))
                    : List.of(task.executeTake(most));
        });
    }

    /** What is known to be in one partition needs no shuffle. A hash join keeps its left rows' order, as DuckDB's does. */
    private static LogicalPlan inOneTask(LogicalPlan node) {
        if (node instanceof Join join) {
            return join.copy(join.left(), join.right(), join.joinType(), join.condition(), HASH_THE_RIGHT);
        }
        return node.children().isEmpty() ? new Repartition(1, false, node) : node;
    }

    /** Spark shuffles even one partition if it guesses that to be huge, as it does after a few joins. */
    private static SparkPlan withoutShuffle(SparkPlan node) {
        return node instanceof ShuffleExchangeExec shuffle
                        && shuffle.outputPartitioning().numPartitions() == 1
                ? new CoalesceExec(1, shuffle.child())
                : node;
    }

    private static boolean needsNoShuffle(RDD<?> rows) {
        return rows.dependencies()
                .forall(parent -> parent instanceof NarrowDependency<?> && needsNoShuffle(parent.rdd()));
    }

    private static List<InternalRow> compute(RDD<InternalRow> rows, int most) {
        SparkEnv env = SparkEnv.get();
        long id = IDS.incrementAndGet();
        TaskMemoryManager memory = new TaskMemoryManager(env.memoryManager(), id);
        TaskContextImpl task = new TaskContextImpl(
                0,
                0,
                0,
                id,
                0,
                1,
                memory,
                new Properties(),
                env.metricsSystem(),
                TaskMetrics.empty(),
                1,
                Scala.noEntries());
        Partition[] partitions = rows.partitions();
        List<InternalRow> taken = new ArrayList<>();
        env.blockManager().registerTask(id);
        TaskContext$.MODULE$.setTaskContext(task);
        try {
            for (Partition partition : partitions) {
                rows.iterator(partition, task).take(most - taken.size()).foreach(row -> taken.add(row.copy()));
            }
            return taken;
        } finally {
            task.markTaskCompleted(Option.empty());
            TaskContext$.MODULE$.unset();
            env.blockManager().releaseAllLocksForTask(id);
            memory.cleanUpAllAllocatedMemory();
        }
    }
}
