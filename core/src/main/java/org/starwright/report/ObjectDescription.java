package org.starwright.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An object as {@code describe} shows it.
 *
 * @param table where it is stored; null if it is not
 * @param rows how many rows are stored; null if it is not loaded
 * @param summary one sentence
 */
public record ObjectDescription(
        String name,
        String kind,
        @Nullable String table,
        @Nullable Long rows,
        String summary,
        List<Field> fields) {
    /**
     * A column.
     *
     * @param lineage where its values come from, as a sentence
     */
    public record Field(String name, String type, boolean stored, String lineage) {}
}
