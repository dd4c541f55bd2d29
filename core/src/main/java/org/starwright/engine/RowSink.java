package org.starwright.engine;

import java.util.List;
import org.starwright.sql.Column;

/** Receives a result as it streams. */
public interface RowSink {
    /** Called once, before any row. */
    default void start(List<Column> columns) {}

    void accept(Row row);
}
