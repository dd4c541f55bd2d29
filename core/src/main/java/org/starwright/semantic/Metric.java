package org.starwright.semantic;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Measure;
import org.starwright.plan.UserSql;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** A measure of a model, fitted to its provider. */
public sealed interface Metric {
    Annotation annotation();

    default String name() {
        return annotation().name();
    }

    default boolean isHidden() {
        return annotation().flag(Option.HIDDEN);
    }

    /**
     * One that adds up rows.
     *
     * @param column null for a count of rows
     */
    record Aggregated(
            Annotation annotation,
            Measure.Aggregate aggregate,
            @Nullable Column column) implements Metric {
        public boolean isBalance() {
            return annotation.has(Option.OVER_TIME);
        }

        /** The SQL that a row must meet to count. */
        public Optional<String> condition() {
            return annotation.find(Option.WHERE).map(UserSql::text);
        }

        public boolean isAdditive() {
            return aggregate == Measure.Aggregate.SUM || aggregate == Measure.Aggregate.AVG;
        }

        /** What a row contributes, given the way to spell a column. */
        public String input(Function<Column, String> spelling) {
            if (column == null) {
                return "1";
            }
            String value = spelling.apply(column);
            if (isAdditive() && column.type().is(SqlType.Kind.BOOLEAN)) {
                return "CAST(" + value + " AS INTEGER)";
            }
            return isAdditive() && !column.type().isNumber() ? "CAST(" + value + " AS DECIMAL)" : value;
        }
    }

    /** One that is computed from others, once they are aggregated. */
    record Calculated(Annotation annotation, Formula formula) implements Metric {}
}
