package org.starwright.database;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows to be read from a database.
 *
 * @param subject starts its messages
 * @param query ends in a condition, if it has a table
 * @param table the one table that it reads, quoted; null for any other query
 */
public record Selection(
        String subject,
        String query,
        List<Object> parameters,
        @Nullable String table) {
    public static Selection ofTable(
            String subject, String columns, String table, String condition, List<Object> parameters) {
        return new Selection(
                subject, "SELECT %s FROM %s WHERE (%s)".formatted(columns, table, condition), parameters, table);
    }

    public static Selection ofTable(String subject, String columns, String table) {
        return ofTable(subject, columns, table, "1 = 1", List.of());
    }

    /** Those of a table's rows that also meet the condition. */
    Selection and(String condition) {
        return new Selection(subject, query + " AND " + condition, parameters, table);
    }

    <T> T read(Session session, int mostRows, Session.Reading<T> reading) {
        return session.about(subject, () -> session.query(query, parameters, mostRows, reading));
    }
}
