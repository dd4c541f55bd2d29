package org.starwright.semantic;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.starwright.sql.Sql;

/** A calculated measure's arithmetic. */
public sealed interface Formula {
    /** Another measure, by its own spelling of its name. */
    record Reference(String name) implements Formula {}

    /** A number, or another constant as SQL spells it. */
    record Constant(String text) implements Formula {}

    /** A function, by its name in lower case. */
    record Call(String function, List<Formula> arguments) implements Formula {}

    /**
     * An operator of SQL.
     *
     * @param pattern its SQL, with {@code %s} for each operand
     */
    record Operation(String pattern, List<Formula> operands) implements Formula {}

    String DIVISION = "%s / %s";

    /** This and all its parts. */
    default Stream<Formula> parts() {
        List<Formula> below = this instanceof Call call
                ? call.arguments()
                : this instanceof Operation operation ? operation.operands() : List.of();
        return Stream.concat(Stream.of(this), below.stream().flatMap(Formula::parts));
    }

    default List<String> references() {
        return parts().filter(Reference.class::isInstance)
                .map(part -> ((Reference) part).name())
                .toList();
    }

    /** As SQL in which division keeps its fraction, and gives null for a zero divisor. */
    default String sql(UnaryOperator<String> measure) {
        if (this instanceof Reference reference) {
            return measure.apply(reference.name());
        }
        if (this instanceof Call call) {
            return call.function() + "(" + Sql.list(call.arguments(), argument -> argument.sql(measure)) + ")";
        }
        if (this instanceof Operation operation) {
            String pattern = operation.pattern().equals(DIVISION) ? "%s * 1e0 / nullif(%s, 0)" : operation.pattern();
            return "("
                    + pattern.formatted(operation.operands().stream()
                            .map(operand -> operand.sql(measure))
                            .toArray()) + ")";
        }
        return ((Constant) this).text();
    }
}
