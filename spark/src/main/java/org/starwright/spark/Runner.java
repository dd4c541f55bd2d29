package org.starwright.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.apache.spark.sql.types.DataType;
import org.starwright.engine.Cluster;
import org.starwright.engine.Drain;
import org.starwright.engine.Scratch;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Numbering;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.Semantics;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Outcome;
import org.starwright.spark.tasks.Parcel;
import org.starwright.spark.tasks.SpillWriter;
import org.starwright.spark.tasks.WorkFolder;
import org.starwright.sql.Column;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** Runs plans: on the driver if they read only the driver's own rows and give few, and else on the cluster. */
final class Runner {
    /** However many partitions send their few rows back, that is no more than this many small results. */
    private static final int MOST_RESULTS_SENT = 8;

    private final Sessions sessions;
    private final Spills spills;
    private final int smallRows;

    /** Makes the rows that are to be held of a partition's, on an executor. */
    interface Conversion extends Serializable {
        List<SpillWriter.Spill> write(Iterator<InternalRow> rows, SpillWriter writer) throws IOException;
    }

    Runner(Sessions sessions, Spills spills) {
        this.sessions = sessions;
        this.spills = spills;
        this.smallRows = sessions.smallRows();
    }

    LogicalPlan analyze(LogicalPlan parsed) {
        return Semantics.apply(sessions.small()
                .sessionState()
                .analyzer()
                .executeAndCheck(parsed, new QueryPlanningTracker(Option.empty())));
    }

    /** The plan's columns in these columns' types. Only this last step is analyzed, since the rest has been. */
    LogicalPlan fitted(LogicalPlan rows, List<Column> columns) {
        LocalRelation standIn = new LocalRelation(rows.output(), Scala.none(), false, Option.empty());
        return analyze(Nodes.shaped(standIn, columns)).withNewChildren(Scala.seq(List.of(rows)));
    }

    /** The rows, unless they take the cluster. */
    Optional<List<InternalRow>> small(LogicalPlan plan) {
        return DriverTask.hasAllRowsOf(plan)
                ? Optional.of(DriverTask.take(sessions.small(), plan, smallRows + 1))
                        .filter(rows -> rows.size() <= smallRows)
                : Optional.empty();
    }

    /** Plans for the cluster. A plan that writes is carried out at once. */
    QueryExecution large(LogicalPlan plan) {
        return Dataset.ofRows(sessions.large(), distributed(plan)).queryExecution();
    }

    LogicalPlan distributed(LogicalPlan plan) {
        return new Numbering((rows, numbered) -> hold(rows, numbered).plan(), this::collect).apply(plan);
    }

    /** Describing a plan for Spark's pages takes an eighth of the driver's time, so it is done only if they are served. */
    private <T> T onCluster(LogicalPlan plan, Function<QueryExecution, T> work) {
        QueryExecution execution = large(plan);
        SparkSession session = sessions.large();
        return sessions.context().uiWebUrl().isDefined()
                ? SQLExecution.withNewExecutionId(execution, Option.empty(), () -> work.apply(execution))
                : session.withActive(() -> SQLExecution.withSQLConfPropagated(session, () -> work.apply(execution)));
    }

    private static JavaRDD<InternalRow> rows(QueryExecution execution) {
        return execution.toRdd().toJavaRDD();
    }

    /** What a task makes of each partition, in their order. The driver's own rows are one partition. */
    <T> List<T> eachPartition(LogicalPlan plan, FlatMapFunction<Iterator<InternalRow>, T> task) {
        return eachPartition(plan, Integer.MAX_VALUE, task);
    }

    private <T> List<T> eachPartition(LogicalPlan plan, int most, FlatMapFunction<Iterator<InternalRow>, T> task) {
        return small(plan)
                .map(rows -> Errors.worded("", () -> IteratorUtils.toList(task.call(rows.iterator()))))
                .orElseGet(() -> onCluster(plan, execution -> {
                    JavaRDD<InternalRow> rows = rows(execution);
                    return (rows.getNumPartitions() > most ? rows.coalesce(most) : rows)
                            .mapPartitions(task)
                            .collect();
                }));
    }

    /** Drains the partitions that have rows, after joining them until there are no more than that many. */
    <T> List<T> drain(LogicalPlan plan, int most, Drain<T> drain) {
        Parcel<Drain<T>> sent = new Parcel<>(drain);
        List<DataType> types = Types.ofEach(plan);
        return Outcome.results(eachPartition(
                plan,
                most,
                rows -> !rows.hasNext()
                        ? Collections.emptyIterator()
                        : List.of(Outcome.of(() -> sent.open()
                                        .take(sink ->
                                                rows.forEachRemaining(row -> sink.accept(Types.read(row, types))))))
                                .iterator()));
    }

    /** The rows of a plan that is known to give few. */
    List<InternalRow> collect(LogicalPlan plan) {
        return small(plan)
                .orElseGet(() -> onCluster(
                        plan,
                        execution -> sessions.small()
                                .withActive(() ->
                                        small(execution.optimizedPlan().transformUp(Scala.rule(Runner::fromMetadata))))
                                .orElseGet(
                                        () -> List.of(execution.executedPlan().executeCollect()))));
    }

    /** Iceberg's metadata tells many a count, or that no file has the rows that are sought. */
    private static LogicalPlan fromMetadata(LogicalPlan node) {
        if (!(node instanceof DataSourceV2ScanRelation read)) {
            return node;
        }
        if (read.scan() instanceof LocalScan known) {
            return new LocalRelation(
                    Scala.<Attribute>seq(Scala.list(read.output())),
                    Scala.seq(List.of(known.rows())),
                    false,
                    Option.empty());
        }
        return read.scan().toBatch().planInputPartitions().length == 0
                ? new LocalRelation(
                        Scala.<Attribute>seq(Scala.list(read.output())), Scala.none(), false, Option.empty())
                : node;
    }

    /** The driver holds one partition of a large result at a time. */
    Iterator<InternalRow> iterate(LogicalPlan plan) {
        return small(plan)
                .map(List::iterator)
                .orElseGet(() -> onCluster(
                        plan,
                        execution -> CollectionConverters.asJava(
                                execution.executedPlan().executeToIterator())));
    }

    /** Computes a plan once. Numbered rows have {@link Scratch#ROW} first. */
    Held hold(LogicalPlan plan, boolean numbered) {
        List<Attribute> columns = Scala.list(plan.output());
        return small(plan)
                .map(rows -> Held.onDriver(columns, rows, numbered))
                .orElseGet(() -> hold(plan, columns, numbered, (rows, writer) -> writer.write(rows)));
    }

    /** Holds rows with these columns, which the executors make of the plan's. */
    Held hold(LogicalPlan plan, List<Attribute> columns, boolean numbered, Conversion conversion) {
        WorkFolder folder = spills.newFolder();
        List<SpillWriter.Spill> written = onCluster(plan, execution -> {
            JavaRDD<InternalRow> rows = rows(execution);
            SpillWriter writer =
                    new SpillWriter(folder, Spills.schema(columns), fewRowsOfEach(rows.getNumPartitions()));
            return rows.mapPartitions(own -> conversion.write(own, writer).iterator())
                    .collect();
        });
        return hold(folder, written, columns, numbered);
    }

    WorkFolder newFolder() {
        return spills.newFolder();
    }

    /** How many rows each of that many tasks may send back beside its file. */
    int fewRowsOfEach(int tasks) {
        return smallRows / (1 + tasks / MOST_RESULTS_SENT);
    }

    /** Holds what tasks have written: where it is, or on the driver if it is little. */
    Held hold(WorkFolder folder, List<SpillWriter.Spill> written, List<Attribute> columns, boolean numbered) {
        Held spilled = spilled(folder, written, columns, numbered);
        if (spilled.rows() > smallRows
                || spilled.files().stream().mapToLong(Cluster.Deposit::bytes).sum()
                        > (long) smallRows * SpillWriter.BYTES_PER_ROW) {
            return spilled;
        }
        List<InternalRow> rows = written.stream().allMatch(spill -> spill.rows() != null)
                ? written.stream()
                        .flatMap(spill -> Objects.requireNonNull(spill.rows()).stream())
                        .toList()
                : collect(spills.read(spilled.files(), columns, false));
        spills.release(folder);
        return Held.onDriver(columns, rows, numbered);
    }

    private Held spilled(
            WorkFolder folder, List<SpillWriter.Spill> written, List<Attribute> columns, boolean numbered) {
        List<Cluster.Deposit> files =
                written.stream().map(SpillWriter.Spill::file).toList();
        return new Held(
                spills.read(files, columns, numbered),
                files.stream().mapToLong(Cluster.Deposit::rows).sum(),
                folder,
                files);
    }

    /** Holds rows that the driver reads one by one, in bounded memory. */
    Held hold(List<Attribute> columns, Iterator<InternalRow> rows) throws IOException {
        List<InternalRow> first = new ArrayList<>();
        while (first.size() <= smallRows && rows.hasNext()) {
            first.add(rows.next());
        }
        if (first.size() <= smallRows) {
            return Held.onDriver(columns, first, false);
        }
        WorkFolder folder = spills.newFolder();
        SpillWriter writer = new SpillWriter(folder, Spills.schema(columns), 0);
        return spilled(folder, writer.write(IteratorUtils.chainedIterator(first.iterator(), rows)), columns, false);
    }
}
