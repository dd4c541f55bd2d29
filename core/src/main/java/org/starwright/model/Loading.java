package org.starwright.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a table or fact meet the stored ones.
 *
 * @param update the columns that a merge overwrites; null for all
 */
public record Loading(
        Mode mode,
        List<Located> key,
        @Nullable List<Located> update,
        OnChange onChange,
        @Nullable Located changedAt,
        Deletes deletes) {
    /** The model's {@code load}. */
    public enum Mode {
        REPLACE,
        MERGE,
        APPEND
    }

    /** What it means when a file that was appended has been rewritten. */
    public enum OnChange {
        STOP,
        REPLACE,
        APPEND
    }
}
