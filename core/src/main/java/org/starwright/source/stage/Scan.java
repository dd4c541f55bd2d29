package org.starwright.source.stage;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/**
 * One read by the engine of neighbouring parts.
 *
 * @param relation ready for a FROM clause
 * @param part SQL for the index of a row's part
 * @param fields by the wanted column's place; one that has no value is left out
 * @param numbered whether the relation numbers its rows, and is quick to read again and again
 */
record Scan(String relation, String part, List<Integer> parts, Map<Integer, Field> fields, boolean numbered) {
    /**
     * A source column in a scan.
     *
     * @param tidy whether it needs no trimming and is never empty or, unless it is text, has the settled type
     * @param plain SQL for its value in the settled type, in the rows where that is known and {@code sql} is null; for a
     *     column with a lexicon, its number
     */
    record Field(
            String sql,
            SqlType type,
            boolean tidy,
            @Nullable String plain) {
        Field(String sql, SqlType type, boolean tidy) {
            this(sql, type, tidy, null);
        }
    }
}
