package org.starwright.semantic.publish;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.semantic.Formula;

/** MDX adds null as zero and divides by zero, so each formula first asks whether SQL would give null. */
final class MdxFormula extends FormulaText {
    private static final String NEVER = "(1 = 0)";

    static String bracketed(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }

    @Override
    String nullable(Formula formula) {
        return choice(isNull(formula), "null", value(formula));
    }

    @Override
    String isNull(Formula formula) {
        if (formula instanceof Formula.Reference reference) {
            return "IsEmpty(" + measure(reference.name()) + ")";
        }
        if (formula instanceof Formula.Operation operation) {
            List<Formula> operands = operation.operands();
            if (isCase(operation)) {
                return cases(operands, this::isNull);
            }
            Stream<String> zero = Stream.of(operands.get(operands.size() - 1))
                    .filter(divisor -> operation.pattern().equals(Formula.DIVISION))
                    .map(divisor -> value(divisor) + " = 0");
            return any(Stream.concat(operands.stream().map(this::isNull), zero));
        }
        if (formula instanceof Formula.Call call && !call.arguments().isEmpty()) {
            List<Formula> arguments = call.arguments();
            return switch (call.function()) {
                case "coalesce" -> arguments.stream().map(this::isNull).collect(Collectors.joining(" and ", "(", ")"));
                case "nullif" ->
                    any(Stream.of(isNull(arguments.get(0)), comparison(arguments.get(0), "=", arguments.get(1))));
                default -> any(arguments.stream().map(this::isNull));
            };
        }
        return isNumber(formula) ? NEVER : "(1 = 1)";
    }

    private static String any(Stream<String> conditions) {
        List<String> possible = conditions
                .filter(condition -> !condition.equals(NEVER))
                .distinct()
                .toList();
        return possible.isEmpty() ? NEVER : "(" + String.join(" or ", possible) + ")";
    }

    @Override
    String isPresent(Formula formula) {
        return "(not " + isNull(formula) + ")";
    }

    @Override
    String measure(String name) {
        return "[Measures]." + bracketed(name);
    }

    @Override
    String choice(String condition, String then, String otherwise) {
        return "IIf(%s, %s, %s)".formatted(condition, then, otherwise);
    }

    @Override
    String call(Formula.Call call) {
        List<Formula> arguments = call.arguments();
        return switch (call.function()) {
            case "abs" -> "Abs(" + value(arguments.get(0)) + ")";
            case "nullif" -> value(arguments.get(0));
            // SQL rounds a half away from zero, and Mondrian upwards.
            case "round" ->
                "(Sgn(%1$s) * Round(Abs(%1$s), %2$s))"
                        .formatted(value(arguments.get(0)), arguments.size() > 1 ? value(arguments.get(1)) : "0");
            case "coalesce" ->
                arguments.size() == 1
                        ? value(arguments.get(0))
                        : choice(
                                isNull(arguments.get(0)),
                                call(new Formula.Call(call.function(), arguments.subList(1, arguments.size()))),
                                value(arguments.get(0)));
            default -> throw Inexpressible.of(call);
        };
    }

    @Override
    String division(Formula dividend, Formula divisor) {
        return "(" + value(dividend) + " / " + value(divisor) + ")";
    }

    @Override
    String unequal() {
        return "<>";
    }
}
