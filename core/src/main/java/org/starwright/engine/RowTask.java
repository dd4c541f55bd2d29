package org.starwright.engine;

import java.io.Serializable;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Makes rows of other rows. It may be sent to another machine, as a {@link Workers.Task} may. */
public interface RowTask extends Serializable {
    /** The most rows that are fetched for one call, where they cannot be streamed to it. */
    int ROWS_AT_A_TIME = 100_000;

    /** The caller closes the stream. */
    Stream<Row> apply(Iterator<Row> rows);

    static Stream<Row> stream(Iterator<Row> rows) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false);
    }
}
