package org.starwright.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * A row as its source has it.
 *
 * @param part the index of its part among those staged
 * @param ordinal its place among the part's staged rows, from 1; 0 for a row that could not be parsed
 * @param position its file and physical line; for a source without lines, its row number
 * @param cells its values as text, by source column; nulls are left out
 * @param text the whole row, for people to read
 */
public record RawRow(int part, long ordinal, Position position, Map<String, String> cells, String text) {
    /** The cells of a row, whose values are asked for by their places among the columns. */
    public static Map<String, String> cells(List<String> columns, IntFunction<@Nullable String> values) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (int position = 0; position < columns.size(); position++) {
            String value = values.apply(position);
            if (value != null && !value.isEmpty()) {
                cells.put(columns.get(position), value);
            }
        }
        return cells;
    }
}
