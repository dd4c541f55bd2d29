package org.starwright.database;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import org.starwright.engine.Row;

/**
 * What is particular to one kind of database. Connectors are found by {@link java.util.ServiceLoader}, and must not load
 * their driver before it is used. The defaults are plain JDBC, and serve any database that has no connector.
 */
public interface Connector {
    boolean accepts(String url);

    /** The bundled driver's class. Without one, the drivers on the class path and in the project are asked. */
    default Optional<String> driver() {
        return Optional.empty();
    }

    /** The URL as the bundled driver wants it. */
    default String url(String written) {
        return written;
    }

    /** Settings of the driver, unless the model has its own. */
    default Map<String, String> properties(boolean writing) {
        return Map.of();
    }

    /** Statements that prepare a new connection. */
    default List<String> setUp(ZoneId zone, boolean writing) {
        return List.of();
    }

    /** Makes the coming transaction see the database as of one moment, as far as the database can. */
    default void holdSnapshot(java.sql.Connection connection) throws SQLException {
        for (int level : List.of(
                java.sql.Connection.TRANSACTION_SERIALIZABLE, java.sql.Connection.TRANSACTION_REPEATABLE_READ)) {
            if (connection.getMetaData().supportsTransactionIsolationLevel(level)) {
                connection.setTransactionIsolation(level);
                return;
            }
        }
    }

    /** Keeps the session's transaction open while it waits for others, however long they take. */
    default void allowIdling(Session session) {}

    /** The statement by which a new session sees just what this one does, for as long as this one stays open. */
    default Optional<String> shareSnapshot(Session session) {
        return Optional.empty();
    }

    /**
     * Conditions that divide a table's rows among sessions that share this one's snapshot, each of which then reads just
     * its part. There are none for a table that is read in one piece.
     *
     * @param shares tells how many are wanted for a number of bytes
     */
    default List<String> divide(Session session, Selection selection, LongToIntFunction shares) {
        return List.of();
    }

    /** How to read a column of a result, counted from 1. */
    default ColumnReader reader(ResultSetMetaData result, int column, ZoneId zone) throws SQLException {
        return ColumnReader.standard(result, column, zone);
    }

    /** What the driver is given for a value of a {@link Row}, or for an {@link OffsetDateTime}. */
    default Object parameter(Object value) {
        return value;
    }

    /** What to compare a column with, so that no row from this mark on is missed. */
    default Object lowerBound(Object mark) {
        return mark;
    }

    /** Why no column of this database can hold the value, to follow "because". */
    default Optional<String> misfit(Object value) {
        return Optional.empty();
    }

    /** The kind of a failure. */
    default Fault fault(SQLException failure) {
        return Fault.ofState(failure);
    }
}
