package org.starwright.spark.plan;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetDateField;
import org.apache.spark.sql.catalyst.expressions.GetTimeField;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Lead;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.Rint;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.catalyst.trees.Origin;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.starwright.engine.EngineException;
import org.starwright.spark.tasks.Texts;
import org.starwright.sql.SqlType;
import scala.Option;
import scala.collection.immutable.Seq;

/** Changes in an analyzed plan what depends on types: casts, the place of nulls, and joins to the latest version. */
public final class Semantics {
    /** Ends the condition of a join that takes only the latest of the rows that meet it. */
    public static final String LATEST = "only the latest version";

    private static final Pattern NULLS_FIRST = Pattern.compile("(?is).*\\bnulls\\s+first");

    private static final List<Class<?>> COMPUTATIONS = List.of(
            BinaryArithmetic.class, GetDateField.class, GetTimeField.class, RoundBase.class, Sum.class, Average.class);

    private Semantics() {}

    public static LogicalPlan apply(LogicalPlan analyzed) {
        return analyzed.transformUpWithSubqueries(Scala.rule(node -> {
            LogicalPlan changed = node.transformExpressionsUp(Scala.rule(expression -> expression instanceof Cast cast
                    ? exact(cast)
                    : expression instanceof SortOrder order ? nullsLast(order) : withoutText(expression)));
            return changed instanceof Join join && join.condition().isDefined() ? latest(join) : changed;
        }));
    }

    /** Spark's casts cut fractions off, read dates out of less than a date, and print doubles as Java does. */
    private static Expression exact(Cast cast) {
        Expression value = cast.child();
        SqlType from = Types.of(value.dataType());
        SqlType to = Types.of(cast.dataType());
        boolean whole = to.is(SqlType.Kind.INTEGER);
        if (from.is(SqlType.Kind.TEXT) && (whole || to.isMoment())) {
            value = Nodes.invoke(
                    Texts.class,
                    whole ? "whole" : "moment",
                    DataTypes.StringType,
                    List.of(value, Nodes.literal(cast.isTryCast())));
        } else if (whole && from.is(SqlType.Kind.DECIMAL) && from.scale() > 0) {
            value = new Cast(value, new DecimalType(SqlType.MOST_DIGITS, 0), cast.timeZoneId(), cast.evalMode());
        } else if (whole && value.dataType().equals(DataTypes.DoubleType)) {
            // Spark takes the double just past the largest integer for that integer.
            value = new If(
                    new LessThan(value, Nodes.literal((double) Long.MAX_VALUE)),
                    new Rint(value),
                    new Multiply(value, Nodes.literal(2.0)));
        } else if (to.is(SqlType.Kind.TEXT) && value.dataType().equals(DataTypes.DoubleType)) {
            return Nodes.invoke(Texts.class, "ofDouble", DataTypes.StringType, List.of(value));
        } else {
            return cast;
        }
        return cast.copy(value, cast.dataType(), cast.timeZoneId(), cast.evalMode());
    }

    /** Spark would compute with text as if it were a date or number, which DuckDB refuses. */
    private static Expression withoutText(Expression call) {
        if (COMPUTATIONS.stream().anyMatch(type -> type.isInstance(call))
                && call.children().exists(Semantics::isTextCastUnasked)) {
            throw new EngineException(
                    "Binder Error on Spark: '" + call.prettyName() + "' does not take text. Cast it first.", "", null);
        }
        return call;
    }

    private static boolean isTextCastUnasked(Expression value) {
        return value instanceof Cast cast
                && cast.getTagValue(Cast.USER_SPECIFIED_CAST()).isEmpty()
                && cast.child().dataType() instanceof StringType
                && !cast.foldable();
    }

    private static Expression nullsLast(SortOrder order) {
        return !order.isAscending() || NULLS_FIRST.matcher(text(order.origin())).matches()
                ? order
                : Nodes.ascending(order.child());
    }

    private static String text(Origin origin) {
        if (origin.sqlText().isEmpty()
                || origin.startIndex().isEmpty()
                || origin.stopIndex().isEmpty()) {
            return "";
        }
        String sql = origin.sqlText().get();
        return sql.substring(
                sql.offsetByCodePoints(0, (Integer) origin.startIndex().get()),
                sql.offsetByCodePoints(0, (Integer) origin.stopIndex().get() + 1));
    }

    /** Gives each version the start of its key's next, and joins a row to the version whose span holds its time. */
    private static LogicalPlan latest(Join join) {
        if (!(join.condition().get() instanceof And marked
                && marked.right() instanceof IsNotNull mark
                && mark.child() instanceof Literal word
                && LATEST.equals(String.valueOf(word.value()))
                && marked.left() instanceof And condition
                && condition.right() instanceof GreaterThanOrEqual started)) {
            return join;
        }
        Seq<Expression> keys = Scala.seq(conjuncts(condition.left())
                .filter(BinaryComparison.class::isInstance)
                .flatMap(equality -> Scala.list(equality.children()).stream())
                .filter(side -> side.references().subsetOf(join.right().outputSet()))
                .toList());
        Seq<SortOrder> order = Scala.seq(List.of(Nodes.ascending(started.right())));
        Lead lead = new Lead(
                started.right(),
                Nodes.literal(1),
                Literal.create(null, started.right().dataType()));
        Alias next =
                Nodes.alias(new WindowExpression(lead, new WindowSpecDefinition(keys, order, lead.frame())), "_next");
        Expression lasts = new Or(new IsNull(next.toAttribute()), new LessThan(started.left(), next.toAttribute()));
        return new Project(
                Scala.seq(Scala.list(join.output())),
                join.copy(
                        join.left(),
                        new Window(Scala.seq(List.of(next)), keys, order, join.right(), Option.empty()),
                        join.joinType(),
                        Option.apply(new And(condition, lasts)),
                        join.hint()));
    }

    private static Stream<Expression> conjuncts(Expression condition) {
        return condition instanceof And both
                ? Stream.concat(conjuncts(both.left()), conjuncts(both.right()))
                : Stream.of(condition);
    }
}
