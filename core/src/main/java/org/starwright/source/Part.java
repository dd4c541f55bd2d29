package org.starwright.source;

import java.util.List;

/** One file, query result or list of rows, whose header has been read. */
public interface Part {
    /** How messages name it: a path relative to the project, or a place in the model. */
    String label();

    /** Its normalized column names, in order. */
    List<String> columns();

    /** Whether its header is the union of its rows' keys, as in JSON, so that a column's absence only means null. */
    boolean isSparse();
}
