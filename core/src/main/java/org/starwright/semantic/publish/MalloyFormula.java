package org.starwright.semantic.publish;

import java.util.Set;
import org.starwright.semantic.Formula;
import org.starwright.sql.Sql;

/** Malloy's arithmetic is SQL's, but its comparisons are never null. */
final class MalloyFormula extends FormulaText {
    private static final Set<String> FUNCTIONS =
            Set.of("abs", "ceil", "coalesce", "exp", "floor", "ln", "nullif", "pow", "round", "sign", "sqrt");

    static String quoted(String name) {
        return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`";
    }

    @Override
    String nullable(Formula formula) {
        return value(formula);
    }

    @Override
    String isNull(Formula formula) {
        return "(" + value(formula) + " is null)";
    }

    @Override
    String isPresent(Formula formula) {
        return "(" + value(formula) + " is not null)";
    }

    @Override
    String measure(String name) {
        return quoted(name);
    }

    @Override
    String choice(String condition, String then, String otherwise) {
        return "(pick %s when %s else %s)".formatted(then, condition, otherwise);
    }

    @Override
    String call(Formula.Call call) {
        if (!FUNCTIONS.contains(call.function())) {
            throw Inexpressible.of(call);
        }
        return call.function() + "(" + Sql.list(call.arguments(), this::value) + ")";
    }

    @Override
    String division(Formula dividend, Formula divisor) {
        return "(%s / nullif(%s, 0))".formatted(value(dividend), value(divisor));
    }

    @Override
    String unequal() {
        return "!=";
    }
}
