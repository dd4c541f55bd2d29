package org.starwright.load;

import org.starwright.engine.RowSink;

/** A request to show an object's raw or valid rows in place of storing them. */
public record Preview(String object, boolean raw, long limit, RowSink sink) {}
