package org.starwright.model;

import org.starwright.error.Position;

/** {@code OBJECT.COLUMN} in the model. */
public record ColumnRef(String object, String column, Position position) {
    @Override
    public String toString() {
        return object + "." + column;
    }
}
