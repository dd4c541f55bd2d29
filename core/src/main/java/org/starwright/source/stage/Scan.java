package org.starwright.source.stage;

import java.util.List;
import java.util.Map;
import org.starwright.sql.SqlType;

/**
 * One read by the engine of neighbouring parts.
 *
 * @param relation ready for a FROM clause
 * @param part SQL for the index of a row's part
 * @param fields by source column; one that no part has is left out
 */
record Scan(String relation, String part, List<Integer> parts, Map<String, Field> fields) {
    /**
     * A source column in a scan.
     *
     * @param tidy whether it is text that needs no trimming and is never empty
     */
    record Field(String sql, SqlType type, boolean tidy) {}
}
