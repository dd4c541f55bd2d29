package org.starwright.spark.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.optimizer.InlineCTE;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.types.DataTypes;
import org.starwright.engine.Scratch;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Numbers and counts rows on all executors. For {@code row_number()} over all rows or those that meet a condition, and for
 * {@code count(*) OVER ()}, Spark would bring them into one partition.
 */
public final class Numbering {
    private static final Count ALL_ROWS = new Count(Scala.seq(List.of(Nodes.literal(1))));
    private final BiFunction<LogicalPlan, Boolean, LogicalPlan> compute;
    private final Function<LogicalPlan, List<InternalRow>> collect;

    /**
     * Takes the means to run parts of a plan.
     *
     * @param compute gives a plan's rows once they are computed and, if asked, numbered in a first column
     */
    public Numbering(
            BiFunction<LogicalPlan, Boolean, LogicalPlan> compute, Function<LogicalPlan, List<InternalRow>> collect) {
        this.compute = compute;
        this.collect = collect;
    }

    public LogicalPlan apply(LogicalPlan plan) {
        return Scala.nodes(plan).stream().noneMatch(node -> numbersAll(node) || countsAll(node))
                ? plan
                : new InlineCTE(true, false)
                        .apply(plan)
                        .transformUpWithSubqueries(Scala.rule(node -> numbersAll(node)
                                ? numbered((Window) node)
                                : countsAll(node) ? counted((Window) node) : node));
    }

    private static Optional<Expression> onlyFunction(LogicalPlan node) {
        return node instanceof Window window
                        && window.windowExpressions().size() == 1
                        && window.windowExpressions().head() instanceof Alias alias
                        && alias.child() instanceof WindowExpression call
                ? Optional.of(call.windowFunction())
                : Optional.empty();
    }

    private static boolean numbersAll(LogicalPlan node) {
        return onlyFunction(node).orElse(null) instanceof RowNumber
                && node instanceof Window window
                && window.partitionSpec().size() <= 1
                && window.partitionSpec()
                        .forall(part -> part.dataType().equals(DataTypes.BooleanType) && !part.nullable());
    }

    private static boolean countsAll(LogicalPlan node) {
        return onlyFunction(node).orElse(null) instanceof AggregateExpression call
                && call.aggregateFunction().equals(ALL_ROWS)
                && call.filter().isEmpty()
                && node instanceof Window window
                && window.partitionSpec().isEmpty()
                && window.orderSpec().isEmpty();
    }

    /** The rows under the identities by which the rest of the plan knows their columns. */
    private static LogicalPlan under(Seq<Attribute> columns, LogicalPlan rows) {
        return new Project(
                Scala.seq(IntStream.range(0, columns.size())
                        .mapToObj(index -> Nodes.alias(
                                rows.output().apply(index),
                                columns.apply(index).name(),
                                columns.apply(index).exprId()))
                        .toList()),
                rows);
    }

    private long count(LogicalPlan rows) {
        Alias count = Nodes.alias(ALL_ROWS.toAggregateExpression(), "count");
        return collect.apply(new Aggregate(Scala.none(), Scala.seq(List.of(count)), rows, Option.empty()))
                .get(0)
                .getLong(0);
    }

    private LogicalPlan computed(LogicalPlan rows) {
        return under(rows.output(), compute.apply(rows, false));
    }

    private LogicalPlan counted(Window window) {
        LogicalPlan rows = computed(window.child());
        return with(window, Nodes.literal(count(rows)), rows);
    }

    /** The rows for which the condition fails are sorted first, so the others' numbers are too high by their count. */
    private LogicalPlan numbered(Window window) {
        List<Expression> condition = Scala.list(window.partitionSpec());
        List<SortOrder> order = Stream.concat(
                        condition.stream().map(Nodes::ascending), Scala.list(window.orderSpec()).stream())
                .toList();
        // A sort would compute its rows twice, since it samples them first.
        LogicalPlan sorted = order.size() == 1 && isAsTheyCome(order.get(0), window.child())
                ? window.child()
                : new Sort(Scala.seq(order), true, computed(window.child()), Option.empty());
        List<Attribute> columns = new ArrayList<>(Scala.list(window.child().output()));
        columns.add(0, Nodes.attribute(Scratch.ROW, DataTypes.LongType, false));
        LogicalPlan rows = under(Scala.seq(columns), compute.apply(sorted, true));
        Expression number = rows.output().head();
        for (Expression met : condition) {
            number = new If(met, new Subtract(number, Nodes.literal(count(new Filter(new Not(met), rows)))), number);
        }
        return with(window, Nodes.cast(number, DataTypes.IntegerType), rows);
    }

    private static boolean isAsTheyCome(SortOrder order, LogicalPlan rows) {
        return rows.expressions()
                .exists(value -> value instanceof Alias alias
                        && alias.child() instanceof MonotonicallyIncreasingID
                        && alias.toAttribute().semanticEquals(order.child()));
    }

    /** The window's result, with this value for its function. */
    private static LogicalPlan with(Window window, Expression value, LogicalPlan rows) {
        NamedExpression wanted = window.windowExpressions().head();
        List<NamedExpression> output = new ArrayList<>(Scala.list(window.child().output()));
        output.add(Nodes.alias(value, wanted.name(), wanted.exprId()));
        return new Project(Scala.seq(output), rows);
    }
}
