package org.starwright.state;

import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/**
 * Changes one stored table, and records in the journal what it takes to restore it. A "relation" is a table's name or
 * a SELECT in brackets. Keys match null with null.
 */
public final class TableWriter {
    private final Engine engine;
    private final Journal journal;
    private final String object;
    private final TableName table;
    private final boolean lasting;
    private List<String> neverNull = List.of();

    TableWriter(Engine engine, Journal journal, String object, TableName table, boolean lasting) {
        this.engine = engine;
        this.journal = journal;
        this.object = object;
        this.table = table;
        this.lasting = lasting;
    }

    /** Names columns that always have a value. The engine finds rows by those about twice as fast. */
    public TableWriter requiring(List<String> columns) {
        neverNull = columns;
        return this;
    }

    private String sameKey(List<String> key) {
        return neverNull.containsAll(key) ? Sql.equal("t", "n", key) : Sql.same("t", "n", key);
    }

    public boolean exists() {
        return journal.exists(table);
    }

    /** Creates the table empty, in place of any that has its name. */
    public void create(List<Column> columns) {
        drop();
        record(Change.Kind.CREATED, List.of(), "");
        define(columns);
        journal.setExists(table, true);
        journal.wrote(object);
    }

    /** Gives the table these columns and the query's rows. The query may read the table as it was. */
    public void rewrite(List<Column> columns, String query) {
        Scratch rows = engine.materialize("rewritten", query);
        create(columns);
        insertUnrecorded(Column.names(columns), rows.name());
        engine.release(rows);
    }

    public void drop() {
        if (exists()) {
            recordRows(Change.Kind.REPLACED, List.of(), "SELECT * FROM " + table);
            engine.execute("DROP TABLE " + table);
            journal.setExists(table, false);
            journal.wrote(object);
        }
    }

    /** Empties the table at once and records nothing, so the transaction must be rolled back. */
    public void emptyForRehearsal() {
        if (exists()) {
            List<Column> columns = engine.describe("SELECT * FROM " + table);
            engine.execute("DROP TABLE " + table);
            define(columns);
        }
    }

    private void define(List<Column> columns) {
        engine.execute("CREATE TABLE %s (%s)".formatted(table, Column.definitions(columns)));
    }

    /** Gives this table's name to another. */
    public void renameFrom(TableName former) {
        journal.add(new Change(
                object, Change.Kind.RENAMED, table.schema(), table.name(), List.of(), former.name(), lasting));
        engine.execute("ALTER TABLE %s RENAME TO %s".formatted(former, Sql.name(table.name())));
        journal.setExists(former, false);
        journal.setExists(table, true);
        journal.wrote(object);
    }

    /** Adds rows whose keys the table lacks. Columns that are not named become null. */
    public long insert(List<String> key, List<String> columns, String relation) {
        if (!journal.hasWhole(table)
                && !recordRows(Change.Kind.ADDED, key, "SELECT %s FROM %s n".formatted(Sql.names(key), relation))) {
            return 0;
        }
        return insertUnrecorded(columns, relation);
    }

    /** Adds rows whose key is {@code first} or more, which no stored row's is. The record is that one number. */
    public long append(String key, long first, List<String> columns, String relation) {
        long count = insertUnrecorded(columns, relation);
        if (count > 0) {
            record(Change.Kind.APPENDED, List.of(key), Long.toString(first));
        }
        return count;
    }

    /** Removes the rows that have one of the relation's keys. */
    public long delete(List<String> key, String relation) {
        if (!journal.hasWhole(table) && !recordRows(Change.Kind.OVERWRITTEN, key, matching(key, relation))) {
            return 0;
        }
        return counted(engine.execute(deletion(table, key, relation, sameKey(key))));
    }

    /**
     * Sets some columns of the rows that have the relation's keys, each of which it must hold once. The rows are removed
     * and added again, which spares a column store rewriting the blocks that they lay in.
     */
    public long update(List<String> key, List<String> columns, String relation) {
        Scratch rows = engine.materialize("updated", updated(key, columns, table.toString(), relation, "true"));
        replace(key, rows);
        engine.release(rows);
        return rows.rows();
    }

    /** The same for a caller that has the rows to change at hand, whole and as they are stored. */
    public void overwrite(List<String> key, List<String> columns, String stored, String relation) {
        recordRows(Change.Kind.OVERWRITTEN, key, "SELECT * FROM " + stored + " t");
        engine.execute(deletion(table, key, stored, sameKey(key)));
        insertUnrecorded(columns(), "(" + updated(key, columns, stored, relation, "true") + ")");
    }

    /** A SELECT of the whole rows, as they would be after an update, in which that would change a value. */
    public String differing(List<String> key, List<String> columns, String relation) {
        return updated(key, columns, table.toString(), relation, "NOT " + Sql.same("t", "n", columns));
    }

    /** Puts whole rows in place of those with their keys. */
    public void replace(List<String> key, Scratch rows) {
        if (!rows.isEmpty()) {
            delete(key, rows.name());
            insertUnrecorded(columns(), rows.name());
        }
    }

    private String updated(List<String> key, List<String> columns, String stored, String relation, String condition) {
        return "SELECT %s FROM %s t JOIN %s n ON %s WHERE %s"
                .formatted(
                        Sql.list(
                                columns(),
                                column -> Sql.as(Sql.qualified(columns.contains(column) ? "n" : "t", column), column)),
                        stored,
                        relation,
                        sameKey(key),
                        condition);
    }

    private List<String> columns() {
        return Column.names(engine.describe("SELECT * FROM " + table));
    }

    /** Makes the table hold just the relation's rows, and touches only those that differ. Returns whether any did. */
    public boolean synchronize(List<String> key, List<String> columns, String relation) {
        String difference = "(SELECT %1$s FROM %2$s a EXCEPT SELECT %1$s FROM %3$s b)";
        Scratch stale = engine.materialize("stale", difference.formatted(Sql.names(columns), table, relation));
        Scratch fresh = engine.materialize("fresh", difference.formatted(Sql.names(columns), relation, table));
        long changed = (stale.isEmpty() ? 0 : delete(key, stale.name()))
                + (fresh.isEmpty() ? 0 : insert(key, columns, fresh.name()));
        engine.release(stale);
        engine.release(fresh);
        return changed > 0;
    }

    /** The statement that removes the rows which have one of the relation's keys, and records nothing. */
    public static String deletion(TableName table, List<String> key, String relation) {
        return deletion(table, key, relation, Sql.same("t", "n", key));
    }

    private static String deletion(TableName table, List<String> key, String relation, String sameKey) {
        return "DELETE FROM %s t USING (SELECT DISTINCT %s FROM %s d) n WHERE %s"
                .formatted(table, Sql.names(key), relation, sameKey);
    }

    private String matching(List<String> key, String relation) {
        return "SELECT t.* FROM %s t SEMI JOIN %s n ON %s".formatted(table, relation, sameKey(key));
    }

    private long insertUnrecorded(List<String> columns, String relation) {
        return counted(engine.execute(
                "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s n".formatted(table, Sql.names(columns), relation)));
    }

    private long counted(long rows) {
        if (rows > 0) {
            journal.wrote(object);
        }
        return rows;
    }

    private void record(Change.Kind kind, List<String> key, String detail) {
        if (!journal.hasWhole(table)) {
            journal.add(new Change(object, kind, table.schema(), table.name(), key, detail, lasting));
        }
    }

    /** Copies rows into the record, and tells whether there were any. */
    private boolean recordRows(Change.Kind kind, List<String> key, String query) {
        if (journal.hasWhole(table)) {
            return true;
        }
        TableName copy = PrivateSchema.table(journal.nextCopyName());
        if (engine.execute("CREATE TABLE " + copy + " AS " + query) == 0 && kind != Change.Kind.REPLACED) {
            engine.execute("DROP TABLE " + copy);
            return false;
        }
        record(kind, key, copy.name());
        return true;
    }
}
