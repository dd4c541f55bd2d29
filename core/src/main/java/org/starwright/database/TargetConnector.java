package org.starwright.database;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.engine.duckdb.DuckDbTables;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** A database in which Starwright can make and keep its own tables. Names in arguments are quoted, ready for SQL. */
public interface TargetConnector extends Connector {
    /**
     * A column to be made.
     *
     * @param longest the characters of its longest text, or the digits of its largest decimal
     */
    record Sized(String name, SqlType type, long longest) {
        /** Types that the model language lacks travel as text. */
        public boolean isText() {
            return type.is(SqlType.Kind.TEXT) || type.is(SqlType.Kind.UNTYPED) || type.is(SqlType.Kind.OTHER);
        }
    }

    /** A table's new name in its schema. */
    record Rename(TableName from, TableName to) {}

    /**
     * A type that holds every value of the column, and tells apart any two texts that differ.
     *
     * @param table all of the table's columns
     */
    String type(Sized column, List<Sized> table);

    /** Whether a name is within the database's limit, which some would otherwise cut it to. */
    boolean fitsName(String name);

    default boolean canIndex(List<Sized> columns, List<Sized> table) {
        return true;
    }

    default boolean hasIndexes() {
        return true;
    }

    /**
     * Whether a fact gets an index on each link unless the model says otherwise. A database that joins a star by hashing
     * seldom reads them, and they cost more than loading the rows.
     */
    default boolean indexesLinks() {
        return true;
    }

    /** What makes an index one for ranges of a column that grows with the table, such as a fact's date. */
    default String rangeIndexMethod() {
        return "";
    }

    /** Whether a new session for writing takes no lock before its first statement. */
    default boolean locksLazily() {
        return true;
    }

    /** Whether other sessions can make and fill tables while one is writing. */
    default boolean hasSeveralWriters() {
        return true;
    }

    /** The statement that removes a table's rows whose values in these columns another table has. */
    default String deleteMatching(String table, String keys, List<String> columns) {
        return "DELETE FROM %s WHERE EXISTS (SELECT 1 FROM %s stale_keys WHERE %s)"
                .formatted(
                        table, keys, Sql.all(columns, column -> "stale_keys." + column + " = " + table + "." + column));
    }

    /** Whether {@link #load} takes the rows of a stored table as {@link DuckDbTables#packed} selects them. */
    default boolean loadsPacked() {
        return false;
    }

    /** Whether a primary key is faster added to a full table than kept up while it fills. */
    default boolean addsKeyAfterLoad() {
        return false;
    }

    /** What follows the columns in CREATE TABLE. */
    default String tableOptions(Session session) {
        return "";
    }

    /** Keeps other writers of the schema waiting until the session ends. */
    default void lock(Session session, String schema) {}

    /** The statement that gives an empty table's column another type. Without it, a table is dropped and made again. */
    default Optional<String> retype(String table, String column, String type) {
        return Optional.empty();
    }

    default String dropIndex(Session session, TableName table, String index) {
        return "DROP INDEX " + session.name(new TableName(table.schema(), index));
    }

    /** Whether DDL commits the transaction. Tables are then built aside, and swapped in by {@link #rename}. */
    default boolean commitsAtDdl() {
        return false;
    }

    /** One statement that renames all of the tables, in order, or none. */
    default String rename(Session session, List<Rename> renames) {
        throw new UnsupportedOperationException("Only a database that commits at DDL swaps tables");
    }

    /**
     * Adds rows to a table that has the types of {@link #type}, by the database's bulk path.
     *
     * @param fresh whether this transaction created the table
     * @param rows gives the rows to a sink
     */
    default void load(Session session, TableName table, List<Column> columns, boolean fresh, Consumer<RowSink> rows) {
        session.insert(table, columns, rows);
    }
}
