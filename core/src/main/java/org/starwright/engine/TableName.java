package org.starwright.engine;

import org.starwright.sql.Sql;

/** A table or view. The schema is empty for the warehouse's own. */
public record TableName(String schema, String name) {
    public static TableName of(String name) {
        return new TableName("", name);
    }

    /** Quoted, ready for SQL. */
    @Override
    public String toString() {
        return (schema.isEmpty() ? "" : Sql.name(schema) + ".") + Sql.name(name);
    }
}
