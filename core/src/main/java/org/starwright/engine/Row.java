package org.starwright.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Values;

/** One row of a result. Values are null, String, Long, BigDecimal, Double, Boolean, LocalDate, LocalDateTime or LocalTime. */
public record Row(List<@Nullable Object> values) {
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    /** The value as Starwright prints it; empty for null. */
    public String text(int index) {
        return Values.text(get(index));
    }

    /** The value as a whole number; 0 for null, such as the sum of no rows. */
    public long number(int index) {
        return get(index) instanceof Number number ? number.longValue() : 0;
    }

    public boolean isTrue(int index) {
        return get(index) instanceof Boolean flag && flag;
    }

    /** The values from one place up to another. */
    public Row slice(int from, int to) {
        return new Row(values.subList(from, to));
    }
}
