package org.starwright.target;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.database.TargetConnector.Rename;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/**
 * Where a sync's tables are worked on, so that readers see all of it or none. That is in place, within the transaction.
 * Where DDL is needed and would commit, it is in copies, which one statement then swaps in.
 */
final class Workshop {
    private static final String NEW = "_starwright_new_";
    private static final String OLD = "_starwright_old_";

    private final Session session;
    private final TargetConnector connector;
    private final boolean aside;
    private final List<Rename> retiring = new ArrayList<>();
    private final List<Rename> arriving = new ArrayList<>();

    Workshop(Session session, TargetConnector connector, boolean needsDdl) {
        this.session = session;
        this.connector = connector;
        this.aside = needsDdl && connector.commitsAtDdl();
    }

    /** Drops the copies and work tables that a failed sync has left in a schema. */
    static void sweep(Session session, String schema, List<String> tables) {
        tables.stream()
                .filter(table -> WorkTables.isOne(table) || table.matches("(" + NEW + "|" + OLD + ")\\p{XDigit}{8}"))
                .forEach(table -> session.execute("DROP TABLE " + session.name(new TableName(schema, table))));
    }

    /** Eight characters that stand for a name of any length. */
    static String tag(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8);
    }

    /**
     * Makes an empty table, and returns the name that it has for now.
     *
     * @param columns each column's type
     */
    TableName create(TableName table, Map<String, String> columns, List<String> key) {
        TableName place = aside ? arrive(table) : table;
        session.execute("CREATE TABLE %s (%s%s)%s"
                .formatted(
                        session.name(place),
                        Sql.list(
                                columns.entrySet(),
                                column -> session.name(column.getKey()) + " " + column.getValue()
                                        + (key.contains(column.getKey()) ? " NOT NULL" : "")),
                        key.isEmpty() || connector.addsKeyAfterLoad()
                                ? ""
                                : ", PRIMARY KEY (" + session.names(key) + ")",
                        connector.tableOptions(session)));
        return place;
    }

    /** Returns the name under which to change a table's rows. */
    TableName edit(TableName table, boolean keepingRows) {
        TableName place = table;
        if (aside) {
            drop(table);
            place = arrive(table);
            session.execute("CREATE TABLE %s LIKE %s".formatted(session.name(place), session.name(table)));
            if (keepingRows) {
                session.execute("INSERT INTO %s SELECT * FROM %s".formatted(session.name(place), session.name(table)));
            }
        } else if (!keepingRows) {
            session.execute("DELETE FROM " + session.name(table));
        }
        return place;
    }

    /** The same for one of Starwright's own tables, which is made if need be. */
    TableName holding(TableName table, boolean exists, List<Column> columns, List<Long> longest) {
        return exists
                ? edit(table, true)
                : create(table, Sizes.stated(columns, longest).types(connector), List.of());
    }

    void drop(TableName table) {
        if (aside) {
            retiring.add(new Rename(table, new TableName(table.schema(), OLD + tag(table.name()))));
        } else {
            session.execute("DROP TABLE " + session.name(table));
        }
    }

    private TableName arrive(TableName table) {
        TableName place = new TableName(table.schema(), NEW + tag(table.name()));
        arriving.add(new Rename(place, table));
        return place;
    }

    /**
     * Shows readers all that was done.
     *
     * @param tidying DDL that no reader depends on. It joins the transaction, unless it would commit that.
     */
    void publish(Runnable tidying) {
        if (!connector.commitsAtDdl()) {
            tidying.run();
            session.commit();
            return;
        }
        session.commit();
        if (aside) {
            session.execute(connector.rename(
                    session, Stream.concat(retiring.stream(), arriving.stream()).toList()));
            retiring.forEach(rename -> session.execute("DROP TABLE " + session.name(rename.to())));
        }
        tidying.run();
        session.commit();
    }
}
