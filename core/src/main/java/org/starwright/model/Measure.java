package org.starwright.model;

import org.jspecify.annotations.Nullable;

/**
 * A fact's measure: an aggregate of a column, or a formula over other measures.
 *
 * @param balance whether the model says {@code over_time: last}
 */
public record Measure(
        Located name,
        Aggregate aggregate,
        @Nullable Located column,
        @Nullable Located formula,
        @Nullable Located where,
        boolean balance,
        @Nullable String format,
        @Nullable String description) {
    /** How a measure adds up. */
    public enum Aggregate {
        SUM,
        AVG,
        MIN,
        MAX,
        COUNT,
        COUNT_DISTINCT
    }
}
