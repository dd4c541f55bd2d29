package org.starwright.model;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where rows come from and how they are cleaned: the same for tables, dimensions, facts and dictionary parts.
 *
 * @param keep null when the model has no {@code keep}
 */
public record Rows(
        Source source,
        ReadOptions read,
        List<ColumnSpec> columns,
        @Nullable List<Located> keep,
        List<Located> drop,
        @Nullable Located where,
        List<Rule> rules,
        Tolerance tolerance) {
    /** Rows that pass through as they are. */
    public static Rows of(Source source) {
        return new Rows(source, ReadOptions.NONE, List.of(), null, List.of(), null, List.of(), Tolerance.NONE);
    }

    /** A condition that each row must not make false. A warning keeps the row. */
    public record Rule(
            Located check, boolean warning, @Nullable String message) {}

    /** How many bad rows a run may set aside: a count, or a percentage of the rows read. */
    public record Tolerance(BigDecimal amount, boolean percent) {
        public static final Tolerance NONE = new Tolerance(BigDecimal.ZERO, false);

        public long allowed(long rowsRead) {
            return percent
                    ? amount.multiply(BigDecimal.valueOf(rowsRead))
                            .movePointLeft(2)
                            .longValue()
                    : amount.longValue();
        }

        @Override
        public String toString() {
            return amount.toPlainString() + (percent ? "%" : "");
        }
    }
}
