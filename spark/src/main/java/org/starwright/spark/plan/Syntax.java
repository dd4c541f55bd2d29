package org.starwright.spark.plan;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.analysis.CTESubstitution;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.analysis.UnresolvedSubqueryColumnAliases;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTableValuedFunction;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MonotonicallyIncreasingID;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.TimeType;
import org.starwright.engine.EngineException;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import scala.Option;
import scala.collection.immutable.Seq;

/** Parses standard SQL, and changes in the parsed plan what Spark would take otherwise than DuckDB. */
public final class Syntax {
    private static final Literal NO_LIMIT = Nodes.literal(Long.MAX_VALUE);
    private static final String RANGE = "range";
    private static final String MEMBER = "_member_row";

    private final ParserInterface parser;
    private final Functions functions;

    public Syntax(ParserInterface parser) {
        this.parser = parser;
        this.functions = new Functions(parser);
    }

    /**
     * The plan of one statement.
     *
     * @param tables gives the rows of each table that it names
     */
    public LogicalPlan parse(String sql, Function<TableName, LogicalPlan> tables) {
        LogicalPlan parsed;
        try {
            parsed = CTESubstitution.apply(parser.parsePlan(SqlText.forSpark(sql)));
        } catch (ParseException e) {
            throw new EngineException("Parser Error: " + e.getSimpleMessage(), sql, e);
        }
        LogicalPlan plan = parsed.transformUpWithSubqueries(Scala.rule(node -> {
            if (node instanceof ScriptTransformation) {
                throw new EngineException("Parser Error: TRANSFORM is not supported.", sql, null);
            }
            if ((node instanceof GlobalLimit all && all.limitExpr().equals(NO_LIMIT))
                    || (node instanceof LocalLimit each && each.limitExpr().equals(NO_LIMIT))) {
                return node.children().head();
            }
            if (node instanceof UnresolvedRelation relation) {
                TableName name = SqlText.table(Scala.list(relation.multipartIdentifier()));
                return Nodes.named(name.name(), tables.apply(name));
            }
            LogicalPlan translated = node.transformExpressionsUp(Scala.rule(this::translate));
            return node instanceof UnresolvedTableValuedFunction call
                            && call.name().last().equalsIgnoreCase(RANGE)
                    ? new UnresolvedSubqueryColumnAliases(Scala.seq(List.of(RANGE)), translated)
                    : translated;
        }));
        return sql.toLowerCase(Locale.ROOT).contains("exists") ? OuterAliases.apply(plan) : plan;
    }

    private Expression translate(Expression node) {
        if (node instanceof UnresolvedFunction call) {
            return functions.translate(call);
        }
        if (node instanceof Divide quotient) {
            return new Divide(
                    Nodes.cast(quotient.left(), DataTypes.DoubleType),
                    Nodes.cast(quotient.right(), DataTypes.DoubleType));
        }
        if (node instanceof Subtract difference && !isNumber(difference.right())) {
            return Nodes.call("_minus", List.of(difference.left(), difference.right()));
        }
        if (node instanceof Cast cast && cast.dataType() instanceof TimeType) {
            return Nodes.call(
                    "_time",
                    List.of(cast.child(), cast.copy(Nodes.literal(null), Types.TIME, Option.empty(), cast.evalMode())));
        }
        return node instanceof InSubquery in
                ? membership(in)
                : node instanceof WindowExpression window ? ordered(window) : node;
    }

    private static boolean isNumber(Expression value) {
        return value instanceof Literal literal && Types.of(literal.dataType()).isNumber();
    }

    /** Row numbers are never null. Not knowing that, Spark would send all of them to every executor for a NOT IN. */
    private static Expression membership(InSubquery in) {
        if (in.values().size() != 1
                || !(in.values().head() instanceof UnresolvedAttribute value)
                || !value.nameParts().last().equals(Scratch.ROW)) {
            return in;
        }
        Seq<String> member = Scala.seq(List.of(MEMBER));
        return new Exists(
                new Filter(
                        new EqualTo(value, new UnresolvedAttribute(member)),
                        Nodes.named(
                                "_members",
                                new UnresolvedSubqueryColumnAliases(
                                        member, in.query().plan()))),
                Scala.none(),
                NamedExpression.newExprId(),
                Scala.none(),
                Option.empty());
    }

    /** Spark wants an order where the standard takes the rows as they come. */
    private static Expression ordered(WindowExpression window) {
        WindowSpecDefinition frame = window.windowSpec();
        return frame.orderSpec().isEmpty()
                        && window.windowFunction() instanceof UnresolvedFunction call
                        && Set.of("row_number", "lag", "lead").contains(Functions.nameOf(call))
                ? new WindowExpression(
                        call,
                        new WindowSpecDefinition(
                                frame.partitionSpec(),
                                Scala.seq(List.of(Nodes.ascending(new MonotonicallyIncreasingID()))),
                                frame.frameSpecification()))
                : window;
    }
}
