package org.starwright.spark.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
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
 * Numbers new keys on all executors. For {@code row_number()} over all rows, or over those that meet a condition, Spark
 * would bring them into one partition.
 */
public final class Numbering {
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
        return Scala.nodes(plan).stream().noneMatch(Numbering::numbersAll)
                ? plan
                : new InlineCTE(true, false)
                        .apply(plan)
                        .transformUpWithSubqueries(
                                Scala.rule(node -> numbersAll(node) ? distribute((Window) node) : node));
    }

    private static boolean numbersAll(LogicalPlan node) {
        return node instanceof Window window
                && window.windowExpressions().size() == 1
                && window.windowExpressions().head() instanceof Alias alias
                && alias.child() instanceof WindowExpression call
                && call.windowFunction() instanceof RowNumber
                && window.partitionSpec().size() <= 1
                && window.partitionSpec()
                        .forall(part -> part.dataType().equals(DataTypes.BooleanType) && !part.nullable());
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

    /** The rows for which the condition fails are sorted first, so the others' numbers are too high by their count. */
    private LogicalPlan distribute(Window window) {
        List<Expression> condition = Scala.list(window.partitionSpec());
        List<SortOrder> order = Stream.concat(
                        condition.stream().map(Nodes::ascending), Scala.list(window.orderSpec()).stream())
                .toList();
        // A sort would compute its rows twice, since it samples them first.
        LogicalPlan unsorted = under(window.child().output(), compute.apply(window.child(), false));
        LogicalPlan sorted = compute.apply(new Sort(Scala.seq(order), true, unsorted, Option.empty()), true);
        List<Attribute> columns = new ArrayList<>(Scala.list(window.child().output()));
        columns.add(0, Nodes.attribute(Scratch.ROW, DataTypes.LongType, false));
        LogicalPlan rows = under(Scala.seq(columns), sorted);
        Expression number = rows.output().head();
        for (Expression met : condition) {
            Alias count = Nodes.alias(new Count(Scala.seq(List.of(Nodes.literal(1)))).toAggregateExpression(), "count");
            long failing = collect.apply(new Aggregate(
                            Scala.none(), Scala.seq(List.of(count)), new Filter(new Not(met), rows), Option.empty()))
                    .get(0)
                    .getLong(0);
            number = new If(met, new Subtract(number, Nodes.literal(failing)), number);
        }
        NamedExpression wanted = window.windowExpressions().head();
        List<NamedExpression> output = new ArrayList<>(Scala.list(window.child().output()));
        output.add(Nodes.alias(Nodes.cast(number, DataTypes.IntegerType), wanted.name(), wanted.exprId()));
        return new Project(Scala.seq(output), rows);
    }
}
