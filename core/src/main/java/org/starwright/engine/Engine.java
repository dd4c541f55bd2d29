package org.starwright.engine;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/**
 * One connection to a warehouse, used by one thread. A statement that fails raises {@link EngineException}. One that
 * fails while it runs, and not while it is parsed or bound, also spoils the open transaction, which can then only be
 * rolled back.
 */
public interface Engine extends AutoCloseable {
    Dialect dialect();

    SqlParser parser();

    FileScans files();

    FileWrites writes();

    /** Who can move rows from and to databases in the caller's place. */
    default Optional<DatabaseClients> databaseClients() {
        return Optional.empty();
    }

    /**
     * Runs statements, and returns the number of rows that the last wrote. Every engine takes CREATE and DROP of tables
     * and views, RENAME TO, INSERT, DELETE with or without USING, and UPDATE with a WHERE.
     */
    long execute(String sql);

    /** Streams a result in bounded memory. The sink must not use this engine. */
    void stream(String query, RowSink sink);

    /** Streams a result of one long text a row, called {@code text}, as UTF-8. */
    default void streamUtf8(String query, Consumer<byte[]> sink) {
        stream(query, row -> sink.accept(row.text(0).getBytes(StandardCharsets.UTF_8)));
    }

    /** Streams a result of 64-bit whole numbers without nulls, some rows at a time and as an array for each column. */
    default void streamNumbers(String query, Consumer<long[][]> sink) {
        stream(
                query,
                row -> sink.accept(row.values().stream()
                        .map(value -> new long[] {(Long) Objects.requireNonNull(value)})
                        .toArray(long[][]::new)));
    }

    default List<Row> query(String query) {
        List<Row> rows = new ArrayList<>();
        stream(query, rows::add);
        return rows;
    }

    /** The first row of a query that always has one. */
    default Row row(String query) {
        return query(query).get(0);
    }

    default long count(String fromAndWhere) {
        return row("SELECT count(*) FROM " + fromAndWhere).number(0);
    }

    /** A query's columns, without running it. */
    List<Column> describe(String query);

    /** Computes a query once, for reading many times. */
    Scratch materialize(String purpose, String query);

    /** The same, with the rows numbered in the query's order by the added column {@link Scratch#ROW}. */
    Scratch materializeNumbered(String purpose, String query);

    /** The same for a query that has that column and that many rows, and is quick enough to be run at each reading. */
    default Scratch defineNumbered(String purpose, String query, long rows) {
        return materialize(purpose, query);
    }

    /** Takes rows from Java, in bounded memory. Values are those of {@link Row}. */
    Scratch upload(String purpose, List<Column> columns, Iterator<Row> rows);

    /**
     * Has a task make rows of a query's, in bounded memory and where those are. Each call of the task gets its rows sorted
     * by all their columns, and those that agree in the first column go to as few calls as can be.
     *
     * @param bytes how much the task may read from files, which tells how far to spread it
     */
    default List<Scratch> transform(String query, long bytes, List<Column> columns, RowTask task) {
        Scratch given = materialize("given", query);
        List<Scratch> made = new ArrayList<>();
        for (long done = 0; done < given.rows(); done += RowTask.ROWS_AT_A_TIME) {
            List<Row> some = query(
                    "SELECT * FROM %s ORDER BY ALL LIMIT %s OFFSET %s".formatted(given, RowTask.ROWS_AT_A_TIME, done));
            try (Stream<Row> rows = task.apply(some.iterator())) {
                made.add(upload("made", columns, rows.iterator()));
            }
        }
        release(given);
        return made;
    }

    /** Shows a query's rows, where they are, to sinks that the task makes, and returns those in the rows' order. */
    default <T extends RowSink> List<T> gather(String query, Workers.Task<T> sinks) {
        T sink = sinks.run();
        stream(query, sink);
        return List.of(sink);
    }

    /** Has the query's rows drained where they are, share by share, and returns the results in the rows' order. */
    default <T> List<T> drain(String query, Drain<T> drain) {
        return List.of(drain.take(sink -> stream(query, sink)));
    }

    /** Names a query until the engine closes, without computing it. */
    TableName define(String purpose, String query);

    /** Frees a scratch table early. */
    void release(Scratch scratch);

    /** Whether two rows of the relation agree in all these columns, null being equal to null. */
    boolean hasDuplicates(String relation, List<Column> key);

    /**
     * Whether a column grows with {@link Scratch#ROW}, in a relation that has its rows in that order.
     * It may be false where that is not quickly told.
     */
    default boolean ascends(String relation, String column) {
        return query("""
                SELECT 1 FROM (SELECT _row, %1$s AS k, lag(_row) OVER () AS earlier_row, lag(%1$s) OVER () AS earlier FROM %2$s w) w
                WHERE NOT coalesce(_row = 1 OR (_row = earlier_row + 1 AND k > earlier), false) LIMIT 1""".formatted(Sql.name(column), relation)).isEmpty();
    }

    /** The tables and views that the warehouse holds, in lower case. */
    Set<TableName> tables();

    /** Opens a second connection with a transaction of its own, whose failures leave this one's alone. */
    Engine aside();

    /** Tells the engine that this many rows will be the side of a join that is held in memory. */
    default void expectJoined(long rows) {}

    /** Raises the memory limit after work has failed for want of memory, and tells whether there was more to give. */
    default boolean allowMoreMemory() {
        return false;
    }

    void begin();

    /** Makes the transaction durable, whole, or throws. */
    void commit();

    void rollback();

    /** Stops the running statement and refuses further ones until a rollback. Safe from any thread. */
    void cancel();

    @Override
    void close();
}
