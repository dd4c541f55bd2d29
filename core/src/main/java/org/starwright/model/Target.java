package org.starwright.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * A database that follows the warehouse.
 *
 * @param schema null for the connection's own
 * @param tables the stored table of each object that is copied whole, where a translation or closure counts as an object
 * @param restorable whether it also gets the private state
 * @param linkIndexes whether facts get an index on each link; null to leave it to the kind of database
 */
public record Target(
        String name,
        Connection connection,
        @Nullable String schema,
        Map<String, String> tables,
        List<Into> into,
        boolean restorable,
        @Nullable Boolean linkIndexes,
        Position position) {
    /**
     * An object's rows, sent to a table that already exists.
     *
     * @param source the object's stored table
     * @param columns the table's name for each of the object's columns that it names otherwise
     * @param key the object's columns by which a merge matches; empty for the object's own key
     */
    public record Into(
            String object,
            String source,
            @Nullable String schema,
            String table,
            Map<String, String> columns,
            Loading.Mode load,
            List<String> key,
            Position position) {}
}
