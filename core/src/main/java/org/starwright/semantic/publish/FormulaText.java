package org.starwright.semantic.publish;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.semantic.Formula;

/** Spells a formula in a language that treats null otherwise than SQL does, so that it gives what SQL gives. */
abstract class FormulaText {
    private static final Set<String> ARITHMETIC = Set.of("%s + %s", "%s - %s", "%s * %s", Formula.DIVISION);
    private static final Pattern COMPARISON = Pattern.compile("%s (=|<>|!=|<=?|>=?) %s");

    /** The value, or null where SQL's is. */
    abstract String nullable(Formula formula);

    abstract String isNull(Formula formula);

    abstract String isPresent(Formula formula);

    abstract String measure(String name);

    abstract String choice(String condition, String then, String otherwise);

    abstract String call(Formula.Call call);

    abstract String division(Formula dividend, Formula divisor);

    abstract String unequal();

    /** The value, wherever it is not null. */
    final String value(Formula formula) {
        if (formula instanceof Formula.Reference reference) {
            return measure(reference.name());
        }
        if (formula instanceof Formula.Call call) {
            return call(call);
        }
        if (formula instanceof Formula.Constant constant && !constant.text().startsWith("'")) {
            return constant.text().equals("NULL") ? "null" : constant.text();
        }
        if (formula instanceof Formula.Operation operation) {
            List<Formula> operands = operation.operands();
            if (operation.pattern().equals(Formula.DIVISION)) {
                return division(operands.get(0), operands.get(1));
            }
            if (ARITHMETIC.contains(operation.pattern())) {
                return "(" + operation.pattern().formatted(value(operands.get(0)), value(operands.get(1))) + ")";
            }
            if (isCase(operation)) {
                return cases(operands, this::value);
            }
        }
        throw Inexpressible.of(formula);
    }

    static boolean isCase(Formula.Operation operation) {
        return operation.pattern().startsWith("CASE");
    }

    final String cases(List<Formula> operands, Function<Formula, String> result) {
        return operands.size() == 1
                ? result.apply(operands.get(0))
                : choice(
                        holds(operands.get(0)),
                        result.apply(operands.get(1)),
                        cases(operands.subList(2, operands.size()), result));
    }

    /** True just where SQL's condition is. */
    private String holds(Formula condition) {
        if (condition instanceof Formula.Operation operation) {
            Formula left = operation.operands().get(0);
            Formula right = operation.operands().get(operation.operands().size() - 1);
            Matcher comparison = COMPARISON.matcher(operation.pattern());
            if (comparison.matches()) {
                return comparison(left, comparison.group(1).matches("<>|!=") ? unequal() : comparison.group(1), right);
            }
            if (operation.pattern().matches("%s (AND|OR) %s")) {
                return "(" + operation.pattern().toLowerCase(Locale.ROOT).formatted(holds(left), holds(right)) + ")";
            }
            if (operation.pattern().startsWith("%s IS")) {
                return operation.pattern().contains("NOT") ? isPresent(left) : isNull(left);
            }
        }
        throw condition instanceof Formula.Reference
                ? new Inexpressible("its formula tests a bare measure")
                : Inexpressible.of(condition);
    }

    final String comparison(Formula left, String operator, Formula right) {
        String present = Stream.of(left, right)
                .filter(side -> !isNumber(side))
                .map(side -> isPresent(side) + " and ")
                .collect(Collectors.joining());
        return "(%s%s %s %s)".formatted(present, value(left), operator, value(right));
    }

    static boolean isNumber(Formula formula) {
        return formula instanceof Formula.Constant constant
                && Character.isDigit(constant.text().charAt(0));
    }
}
