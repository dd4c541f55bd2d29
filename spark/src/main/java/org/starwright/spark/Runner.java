package org.starwright.spark;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.collections4.IteratorUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.SHUFFLE_HASH$;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Numbering;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.Semantics;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Ascent;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** Runs plans: on the driver if they read only the driver's own rows and give few, and else on the cluster. */
final class Runner {
    private static final JoinHint HASH_THE_RIGHT =
            new JoinHint(Option.empty(), Option.apply(new HintInfo(Option.apply(SHUFFLE_HASH$.MODULE$))));

    private final Sessions sessions;
    private final Spills spills;
    private final int smallRows;

    /**
     * Rows that have been computed.
     *
     * @param folder where they are; null if they are on the driver
     */
    record Held(LogicalPlan plan, long rows, @Nullable Path folder) {}

    Runner(Sessions sessions, Spills spills) {
        this.sessions = sessions;
        this.spills = spills;
        this.smallRows = sessions.smallRows();
    }

    int smallRows() {
        return smallRows;
    }

    LogicalPlan analyze(LogicalPlan parsed) {
        return Semantics.apply(sessions.small()
                .sessionState()
                .analyzer()
                .executeAndCheck(parsed, new QueryPlanningTracker(Option.empty())));
    }

    /** The rows, unless they take the cluster. */
    Optional<List<InternalRow>> small(LogicalPlan plan) {
        if (!Scala.nodes(plan).stream()
                .allMatch(node -> node.children().nonEmpty()
                        || node instanceof LocalRelation
                        || node instanceof OneRowRelation
                        || node instanceof CTERelationRef)) {
            return Optional.empty();
        }
        SparkSession session = sessions.small();
        LogicalPlan optimized = session.sessionState().optimizer().execute(plan);
        List<InternalRow> rows;
        if (optimized instanceof LocalRelation known) {
            rows = Scala.list(known.data());
        } else {
            SparkPlan task = QueryExecution.prepareExecutedPlan(
                    session, optimized.transformUpWithSubqueries(Scala.rule(Runner::inOneTask)));
            rows = SQLExecution.withSQLConfPropagated(session, () -> take(task));
        }
        return Optional.of(rows).filter(all -> all.size() <= smallRows);
    }

    private List<InternalRow> take(SparkPlan plan) {
        RDD<InternalRow> rows = plan.execute();
        return DriverTask.canCompute(rows)
                ? SQLConf.withExistingConf(
                        sessions.small().sessionState().conf(), () -> DriverTask.take(rows, smallRows + 1))
                : List.of(plan.executeTake(smallRows + 1));
    }

    /** Whether the rows can be put in an order in which every column grows, as far as that shows without a shuffle. */
    boolean ascends(LogicalPlan plan) {
        List<Attribute> columns = Scala.list(plan.output());
        Ascent ascent = new Ascent(columns.stream()
                .<BaseOrdering>map(
                        column -> new InterpretedOrdering(Scala.seq(List.of(Nodes.ascending(column))), plan.output()))
                .toList());
        return ascent.join(small(plan)
                .map(rows -> IteratorUtils.toList(ascent.call(rows.iterator())))
                .orElseGet(() -> {
                    QueryExecution execution = large(plan).queryExecution();
                    return SQLExecution.withNewExecutionId(
                            execution,
                            Option.empty(),
                            () -> JavaRDD.fromRDD(
                                            execution.toRdd(), execution.toRdd().elementClassTag())
                                    .mapPartitions(ascent)
                                    .collect());
                }));
    }

    /** What is known to be in one partition needs no shuffle. A hash join keeps its left rows' order, as DuckDB's does. */
    private static LogicalPlan inOneTask(LogicalPlan node) {
        if (node instanceof Join join) {
            return join.copy(join.left(), join.right(), join.joinType(), join.condition(), HASH_THE_RIGHT);
        }
        return node.children().isEmpty() ? new Repartition(1, false, node) : node;
    }

    Dataset<org.apache.spark.sql.Row> large(LogicalPlan plan) {
        return Dataset.ofRows(sessions.large(), distributed(plan));
    }

    LogicalPlan distributed(LogicalPlan plan) {
        return new Numbering((rows, numbered) -> hold(rows, numbered).plan(), this::collect).apply(plan);
    }

    /** The rows of a plan that is known to give few. */
    List<InternalRow> collect(LogicalPlan plan) {
        return small(plan).orElseGet(() -> {
            QueryExecution execution = large(plan).queryExecution();
            return List.of(SQLExecution.withNewExecutionId(
                    execution, Option.empty(), () -> execution.executedPlan().executeCollect()));
        });
    }

    /** The driver holds one partition of a large result at a time. */
    Iterator<InternalRow> iterate(LogicalPlan plan) {
        return small(plan).map(List::iterator).orElseGet(() -> {
            QueryExecution execution = large(plan).queryExecution();
            return CollectionConverters.asJava(SQLExecution.withNewExecutionId(
                    execution, Option.empty(), () -> execution.executedPlan().executeToIterator()));
        });
    }

    /** Computes a plan once. Numbered rows have {@link Scratch#ROW} first. */
    Held hold(LogicalPlan plan, boolean numbered) {
        return small(plan).map(rows -> onDriver(plan, rows, numbered)).orElseGet(() -> {
            Held spilled = spills.write(large(plan), numbered);
            if (!spills.isSmall(spilled, smallRows)) {
                return spilled;
            }
            List<InternalRow> rows = new ArrayList<>(spilled.rows() == 0 ? List.of() : collect(spilled.plan()));
            if (numbered) {
                rows.sort(Comparator.comparingLong(row -> row.getLong(0)));
            }
            spills.release(spilled);
            return onDriver(spilled.plan(), rows, false);
        });
    }

    private static Held onDriver(LogicalPlan plan, List<InternalRow> rows, boolean numbered) {
        if (!numbered) {
            return new Held(Types.relation(plan.output(), rows), rows.size(), null);
        }
        List<Attribute> columns = new ArrayList<>(Scala.list(plan.output()));
        columns.add(0, Nodes.attribute(Scratch.ROW, DataTypes.LongType, false));
        List<InternalRow> counted = new ArrayList<>();
        for (InternalRow row : rows) {
            Object[] values = new Object[columns.size()];
            values[0] = counted.size() + 1L;
            for (int index = 1; index < values.length; index++) {
                values[index] = row.get(index - 1, columns.get(index).dataType());
            }
            counted.add(new GenericInternalRow(values));
        }
        return new Held(Types.relation(Scala.seq(columns), counted), rows.size(), null);
    }
}
