package org.starwright.source.convert;

import java.util.function.UnaryOperator;

/**
 * SQL that never raises and gives the exact value or null. It has two steps, so that a query can compute the first,
 * which the second uses more than once, in a layer of its own.
 */
public record Conversion(String attempt, UnaryOperator<String> finish) {
    public static Conversion of(String sql) {
        return new Conversion(sql, UnaryOperator.identity());
    }

    /** Both steps as one expression. */
    public String sql() {
        return finish.apply(attempt);
    }
}
