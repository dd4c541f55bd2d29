package org.starwright.model;

import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/**
 * One entry of {@code columns}.
 *
 * @param source the source column that it renames
 * @param defaultValue the value for null, as it was typed
 */
public record ColumnSpec(
        Located name,
        @Nullable SqlType type,
        @Nullable String format,
        @Nullable Located source,
        boolean required,
        @Nullable String defaultValue,
        boolean trim,
        boolean round,
        @Nullable Derivation derivation) {
    /** A column of which nothing is said but its name. */
    public static ColumnSpec of(Located name) {
        return new ColumnSpec(name, null, null, null, false, null, true, false, null);
    }

    public ColumnSpec typed(SqlType other, boolean isRequired) {
        return new ColumnSpec(name, other, format, source, isRequired, defaultValue, trim, round, derivation);
    }

    public ColumnSpec derived(Derivation other) {
        return new ColumnSpec(name, type, format, source, required, defaultValue, trim, round, other);
    }
}
