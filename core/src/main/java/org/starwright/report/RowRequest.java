package org.starwright.report;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which of a table's rows to show.
 *
 * @param filters for some columns, a value, perhaps after one of {@code = != < <= > >=}. A value alone must be equal for
 *     numbers and truth values, and is otherwise looked for within the text. {@code =} alone asks for null.
 * @param sort the column to sort by; null for the table's own order
 */
public record RowRequest(
        Map<String, String> filters, @Nullable String sort, boolean descending, long offset, int limit) {}
