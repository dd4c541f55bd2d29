package org.starwright.engine;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.starwright.sql.Column;

/** Workers on other machines, for tasks that each connect to a database. Only so many of those run at once. */
public interface DatabaseClients {
    /** Takes rows from tasks into the engine. */
    interface Inlet extends Serializable {
        Delivery take(List<Column> columns, Iterator<Row> rows);
    }

    /** Rows that an inlet has taken. They count for nothing until they are made a table. */
    interface Delivery {}

    /** Whether that many rows are too many for the caller to send by itself. */
    boolean areWorth(long rows);

    /** Into how many tasks the reading of that many bytes is best divided. */
    int shares(long bytes);

    /** As {@link Workers#run(List)}. */
    <T> List<T> run(List<Workers.Task<T>> tasks);

    /** As {@link Engine#drain}. */
    <T> List<T> drain(String query, Drain<T> drain);

    /** An inlet for one table, which that many tasks fill. */
    Inlet inlet(int tasks);

    /** The rows of those of the inlet's deliveries, in order. */
    Scratch table(String purpose, Inlet inlet, List<Column> columns, List<Delivery> deliveries);
}
