package org.starwright.spark.plan;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Literal$;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Column;
import scala.Option;

/** Makes the nodes of plans, whose constructors' defaults Java cannot use. */
public final class Nodes {
    private Nodes() {}

    public static Attribute attribute(String name, DataType type, boolean nullable) {
        return new AttributeReference(
                name, type, nullable, Metadata.empty(), NamedExpression.newExprId(), Scala.none());
    }

    public static Literal literal(@Nullable Object value) {
        return Literal$.MODULE$.apply(value);
    }

    static LogicalPlan named(String name, LogicalPlan rows) {
        return SubqueryAlias$.MODULE$.apply(name, rows);
    }

    public static Alias alias(Expression value, String name) {
        return alias(value, name, NamedExpression.newExprId());
    }

    static Alias alias(Expression value, String name, ExprId id) {
        return new Alias(value, name, id, Scala.none(), Option.empty(), Scala.none());
    }

    public static Expression cast(Expression value, DataType type) {
        return value.resolved() && value.dataType().equals(type)
                ? value
                : new Cast(value, type, Option.empty(), EvalMode.ANSI());
    }

    /** The plan's columns under these names, and in these types. */
    public static LogicalPlan shaped(LogicalPlan plan, List<Column> columns) {
        List<Attribute> given = Scala.list(plan.output());
        return new Project(
                Scala.seq(IntStream.range(0, columns.size())
                        .mapToObj(index -> alias(
                                cast(
                                        given.get(index),
                                        Types.of(columns.get(index).type())),
                                columns.get(index).name()))
                        .toList()),
                plan);
    }

    public static SortOrder ascending(Expression value) {
        return new SortOrder(value, Ascending$.MODULE$, NullsLast$.MODULE$, Scala.none());
    }

    static Expression call(String function, List<Expression> arguments) {
        return new UnresolvedFunction(
                Scala.seq(List.of(function)), Scala.seq(arguments), false, Option.empty(), false, Scala.none(), false);
    }

    /** A call of a static method, which gives null for any null argument. Arguments that it takes as text are cast. */
    static Expression invoke(Class<?> owner, String name, DataType result, List<Expression> arguments) {
        Method method = Stream.of(owner.getMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        List<Expression> fitted = IntStream.range(0, arguments.size())
                .mapToObj(index -> method.getParameterTypes()[index] == UTF8String.class
                        ? cast(arguments.get(index), DataTypes.StringType)
                        : arguments.get(index))
                .toList();
        return new StaticInvoke(
                owner,
                result,
                name,
                Scala.seq(fitted),
                Scala.none(),
                true,
                !method.getReturnType().isPrimitive(),
                true,
                Option.empty());
    }
}
