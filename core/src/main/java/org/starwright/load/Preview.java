package org.starwright.load;

import org.starwright.engine.RowSink;

/**
 * A request to show an object's raw or valid rows in place of storing them.
 *
 * @param condition SQL that the rows must meet
 */
public record Preview(String object, boolean raw, String condition, long limit, RowSink sink) {
    public Preview(String object, boolean raw, long limit, RowSink sink) {
        this(object, raw, "true", limit, sink);
    }

    /** The model's object, of which a dictionary's translation is a part. */
    String owner() {
        return object.replaceFirst("\\..*", "");
    }
}
