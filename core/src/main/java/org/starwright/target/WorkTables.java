package org.starwright.target;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.starwright.database.Schemas;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.DatabaseClients;
import org.starwright.engine.Drain;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.engine.Workers;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Column;

/**
 * Tables beside the copies, which the engine's clients fill and commit, each with a share of some rows. A sync applies them
 * in its own transaction. Each attempt of a task makes a table of its own, and only those that the engine reports are
 * applied, so a task that runs twice doubles nothing.
 */
final class WorkTables {
    private static final String PREFIX = "_starwright_work_";

    private final Session session;
    private final DatabaseClients clients;
    private final String schema;
    private boolean used;

    /** Gives some rows to a sink. It is sent as a {@link Workers.Task} is. */
    interface Share extends Serializable {
        void give(RowSink sink);
    }

    /** Makes, fills and commits one table in a session of its own, and returns its quoted name. */
    private record Filling(Session.Login login, String schema, List<Column> columns, Map<String, String> types)
            implements Drain<String> {
        @Override
        public String take(Consumer<RowSink> rows) {
            return login.use(own -> {
                TargetConnector connector = (TargetConnector) own.connector();
                TableName table = new TableName(
                        schema, PREFIX + UUID.randomUUID().toString().replace("-", ""));
                new Workshop(own, connector, false).create(table, types, List.of());
                connector.load(own, table, columns, true, rows);
                own.commit();
                return own.name(table);
            });
        }
    }

    /** @param schema one that other sessions can see */
    WorkTables(Session session, DatabaseClients clients, String schema) {
        this.session = session;
        this.clients = clients;
        this.schema = schema;
    }

    static boolean isOne(String table) {
        return table.matches(PREFIX + "\\p{XDigit}{32}");
    }

    int shares(long bytes) {
        return clients.shares(bytes);
    }

    boolean areWorth(long rows) {
        return clients.areWorth(rows);
    }

    /**
     * Puts the rows into tables, and returns their quoted names in the rows' order.
     *
     * @param query gives the columns as the connector loads them
     * @param types each column's type in the database
     */
    List<String> fill(String query, List<Column> columns, Map<String, String> types) {
        return clients.drain(query, filling(columns, types));
    }

    /** The same for rows that do not come from a query. */
    List<String> fill(List<Share> shares, List<Column> columns, Map<String, String> types) {
        Filling filling = filling(columns, types);
        return clients.run(shares.stream()
                .<Workers.Task<String>>map(share -> () -> filling.take(share::give))
                .toList());
    }

    private Filling filling(List<Column> columns, Map<String, String> types) {
        used = true;
        session.connector().allowIdling(session);
        return new Filling(session.login(), schema, columns, types);
    }

    /** Adds the rows of those that were filled to a table, in the sync's transaction. */
    void insert(TableName table, List<Column> columns, List<String> filled) {
        String names = session.names(Column.names(columns));
        filled.forEach(work -> session.execute(
                "INSERT INTO %s (%s) SELECT %2$s FROM %3$s".formatted(session.name(table), names, work)));
    }

    /** Drops them all, with those of attempts that did not count. It does nothing if none was asked for. */
    void drop() {
        if (used) {
            Workshop.sweep(
                    session,
                    schema,
                    new Schemas(session)
                            .tables(schema).stream().filter(WorkTables::isOne).toList());
        }
    }

    /** Takes the sync back, and then drops them if the database still answers. Otherwise the next sync does. */
    void abandon() {
        try {
            if (used) {
                session.rollback();
                drop();
                session.commit();
            }
        } catch (StarwrightException unreachable) {
            // Why the sync failed matters more.
        }
    }
}
