package org.starwright.source.spool;

import java.util.List;
import org.starwright.model.ReadOptions;
import org.starwright.source.Input;
import org.starwright.source.part.Cells;
import org.starwright.sql.SqlType;

/**
 * What is done to a cell's text before it is converted.
 *
 * @param nulls the texts that mean no value, as an empty one does
 */
public record Cleaning(boolean trims, List<String> nulls) {
    public static final Cleaning NONE = new Cleaning(false, List.of());

    /** Spaces around a value can only be kept in text. */
    public static Cleaning of(Input input, ReadOptions options) {
        return new Cleaning(
                input.trim() || (input.type() != null && !input.type().is(SqlType.Kind.TEXT)),
                List.copyOf(options.nulls()));
    }

    /** The cell's value; empty if it has none. */
    public String apply(String cell) {
        String value = trims ? Cells.trim(cell) : cell;
        return nulls.contains(value) ? "" : value;
    }
}
