package org.starwright.engine;

/**
 * Rows that last until they are released or the engine closes, and are never part of the warehouse.
 *
 * @param name quoted, ready for a FROM clause
 */
public record Scratch(String name, long rows) {
    /** The column that numbers a scratch table's rows from 1, where that was asked for. */
    public static final String ROW = "_row";

    public boolean isEmpty() {
        return rows == 0;
    }

    @Override
    public String toString() {
        return name;
    }

    public TableName table() {
        return TableName.of(name.substring(1, name.length() - 1));
    }
}
