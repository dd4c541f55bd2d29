package org.starwright.target;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
import org.starwright.error.LaterFormat;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;
import org.starwright.state.Json;

/** A schema's list of the tables that Starwright keeps in it. It commits with them. */
final class Ledger {
    static final String TABLE = "_starwright_tables";

    private static final List<Column> COLUMNS = List.of(
            new Column("table_name", SqlType.TEXT),
            new Column("last_run", SqlType.INTEGER),
            new Column("entry", SqlType.TEXT));
    private static final long LONGEST_ENTRY = 1_000_000;

    private final Session session;
    private final TableName table;
    private final boolean exists;
    private final List<Entry> entries = new ArrayList<>();

    Ledger(Session session, String schema, Collection<String> tables) {
        this.session = session;
        this.table = new TableName(schema, TABLE);
        this.exists = tables.contains(TABLE);
        if (exists) {
            for (List<String> row : session.texts(
                    "SELECT %s FROM %s".formatted(session.names(List.of("last_run", "entry")), session.name(table)))) {
                LaterFormat.refuse(session.subject(), Json.read(Entry.Heading.class, row.get(1)).format, Entry.FORMAT);
                Entry entry = Json.read(Entry.class, row.get(1));
                entry.run = Long.parseLong(row.get(0));
                entries.add(entry);
            }
        }
    }

    boolean exists() {
        return exists;
    }

    List<Entry> entries() {
        return entries;
    }

    Optional<Entry> find(String name) {
        return entries.stream()
                .filter(entry -> entry.table.equalsIgnoreCase(name))
                .findFirst();
    }

    /**
     * Refuses tables that another warehouse has written. One that was built again in the same place, for the same tables,
     * may take them over, unless that would overwrite what it could be restored from.
     */
    void claim(History history, String warehouse, Predicate<String> isInModel) {
        List<Entry> foreign = entries.stream()
                .filter(entry -> entry.run > 0 && !entry.token.equals(history.token(entry.run)))
                .toList();
        boolean restorable = foreign.stream().anyMatch(entry -> entry.object.isEmpty());
        if (restorable
                || !foreign.stream()
                        .allMatch(entry -> entry.warehouse.equals(warehouse) && isInModel.test(entry.table))) {
            Entry first = foreign.get(0);
            throw StarwrightException.data(
                    null,
                    "%s: %s belongs to another project or warehouse: %s wrote it in its run %s, which this warehouse has not had."
                            .formatted(
                                    session.subject(),
                                    table.schema().isEmpty() ? "the database" : "the schema " + table.schema(),
                                    first.warehouse,
                                    first.run),
                    (restorable
                                    ? "To carry on from it, move this warehouse away and run: starwright restore "
                                            + first.target + ". Else give"
                                    : "Give")
                            + " the target a 'schema' of its own, or hand these tables over, to be overwritten, with: UPDATE %s SET %s = 0"
                                    .formatted(session.name(table), session.name("last_run")));
        }
        foreign.forEach(entry -> entry.run = 0);
    }

    void write(Workshop workshop, TargetConnector connector) {
        TableName place = workshop.holding(table, exists, COLUMNS, List.of(255L, 0L, LONGEST_ENTRY));
        session.execute("DELETE FROM " + session.name(place));
        connector.load(
                session,
                place,
                COLUMNS,
                false,
                sink -> entries.forEach(
                        entry -> sink.accept(new Row(List.of(entry.table, entry.run, Json.write(entry))))));
    }
}
