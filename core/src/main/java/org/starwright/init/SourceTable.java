package org.starwright.init;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Column;

/**
 * A table to be modelled, wherever it comes from. The model must read exactly these rows with these types.
 *
 * @param title what to name its object after; any text
 * @param source the model's keys that read it, such as {@code file} and {@code read}
 * @param relation its typed rows in the engine, ready for a FROM clause
 * @param definitions the entries that {@code columns} needs, each as a map of the model's keys
 * @param accumulates whether new rows come as further files, and not in place of the old ones
 * @param fileDate the defined column that holds the date in each file's name, if the files have one
 * @param warnings what the user should look at
 */
public record SourceTable(
        String title,
        Map<String, Object> source,
        String relation,
        List<Column> columns,
        Map<String, Map<String, Object>> definitions,
        boolean accumulates,
        @Nullable String fileDate,
        Constraints constraints,
        List<String> warnings) {
    /** What the source itself declares, which is taken on trust. An empty key is none. */
    public record Constraints(List<String> key, List<ForeignKey> foreignKeys) {
        public static final Constraints NONE = new Constraints(List.of(), List.of());
    }

    /** Columns that hold the values of the unique {@code parentColumns} of the table with that title. */
    public record ForeignKey(List<String> columns, String parentTitle, List<String> parentColumns) {}
}
