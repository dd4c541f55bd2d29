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
import org.starwright.spark.plan.Scala;
import scala.Option;

/** Computes rows in the calling thread, as an executor would. A job would cost more than a small statement does. */
final class DriverTask {
    /** Spark numbers its own tasks upwards from 0. */
    private static final AtomicLong IDS = new AtomicLong(Long.MAX_VALUE / 2);

    private DriverTask() {}

    /** Whether no shuffle leads to the rows. */
    static boolean canCompute(RDD<?> rows) {
        return rows.dependencies().forall(parent -> parent instanceof NarrowDependency<?> && canCompute(parent.rdd()));
    }

    static List<InternalRow> take(RDD<InternalRow> rows, int most) {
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
