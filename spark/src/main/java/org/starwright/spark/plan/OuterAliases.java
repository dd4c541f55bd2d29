package org.starwright.spark.plan;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedStar;
import org.apache.spark.sql.catalyst.expressions.Exists;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import scala.Option;

/**
 * Gives the tables that an EXISTS refers to aliases that no column can have. Within it, Spark would take {@code t.k} for a
 * field of a column called {@code t}.
 */
final class OuterAliases {
    private OuterAliases() {}

    static LogicalPlan apply(LogicalPlan parsed) {
        Set<String> aliases = expressions(parsed)
                .flatMap(node -> node instanceof Exists test ? expressions(test.plan()) : Stream.empty())
                .flatMap(node -> node instanceof UnresolvedAttribute column
                                && column.nameParts().size() == 2
                        ? Stream.of(column.nameParts().head().toLowerCase(Locale.ROOT))
                        : Stream.empty())
                .collect(Collectors.toSet());
        if (aliases.isEmpty()) {
            return parsed;
        }
        UnaryOperator<String> renamed = alias -> aliases.contains(alias.toLowerCase(Locale.ROOT)) ? alias + " " : alias;
        return parsed.transformUpWithSubqueries(Scala.rule(node -> node instanceof SubqueryAlias table
                ? Nodes.named(renamed.apply(table.alias()), table.child())
                : node.transformExpressionsUp(Scala.rule(expression -> rename(expression, renamed)))));
    }

    private static Stream<Expression> expressions(LogicalPlan plan) {
        return Scala.nodes(plan).stream()
                .flatMap(node -> Scala.list(node.expressions()).stream())
                .flatMap(root -> Scala.list(root.collect(Scala.rule(UnaryOperator.<Expression>identity()))).stream());
    }

    private static Expression rename(Expression node, UnaryOperator<String> renamed) {
        if (node instanceof UnresolvedAttribute column && column.nameParts().size() == 2) {
            return new UnresolvedAttribute(Scala.seq(List.of(
                    renamed.apply(column.nameParts().head()), column.nameParts().last())));
        }
        if (node instanceof UnresolvedStar star && star.target().exists(parts -> parts.size() == 1)) {
            return new UnresolvedStar(Option.apply(
                    Scala.seq(List.of(renamed.apply(star.target().get().head())))));
        }
        return node;
    }
}
