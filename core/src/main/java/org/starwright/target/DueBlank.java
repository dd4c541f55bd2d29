package org.starwright.target;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * Cells that an erasure has blanked, and that a table under {@code into} may still hold. It is stored as JSON, so these
 * names are part of the format.
 *
 * @param by the columns that hold the member's key; empty if the rows are not found by it
 * @param condition SQL over those, which holds for the member's rows
 * @param digests for one row that is found by its values, those that were not null
 */
public record DueBlank(List<String> columns, List<String> by, String condition, Map<String, String> digests) {
    public static DueBlank byKey(Collection<String> columns, List<String> by, String condition) {
        return new DueBlank(List.copyOf(columns), by, condition, Map.of());
    }

    public static DueBlank byValues(List<String> columns, Map<String, String> digests) {
        return new DueBlank(columns, List.of(), "", digests);
    }

    /** Says only that these columns may hold erased values, in whatever rows. */
    public static DueBlank unplaced(Collection<String> columns) {
        return new DueBlank(List.copyOf(columns), List.of(), "", Map.of());
    }

    public static String digest(String value) {
        return "md5(" + Sql.cast(value, SqlType.TEXT) + ")";
    }
}
