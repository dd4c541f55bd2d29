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
        @Nullable Derivation derivation) {}
