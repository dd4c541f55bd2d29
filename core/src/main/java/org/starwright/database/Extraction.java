package org.starwright.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.starwright.engine.DatabaseClients;
import org.starwright.engine.Engine;
import org.starwright.engine.Workers;

/** Copies selections into the engine, all as of one moment, through the engine's own clients where it has such. */
public final class Extraction {
    private final Session session;
    private final Engine engine;

    /** What one task reads of the selection that has this index. */
    private record Part(int index, Selection selection, DatabaseClients.Inlet inlet) {
        Read read(Session session) {
            return selection.read(session, 0, result -> {
                ResultRows rows = new ResultRows(session, result);
                return new Read(
                        index, rows.columns(), inlet.take(ExtractColumn.layout(rows.columns()), rows.iterator()));
            });
        }
    }

    private record Read(int index, List<ExtractColumn> columns, DatabaseClients.Delivery rows) {}

    /** The session must be one for reading. */
    public Extraction(Session session, Engine engine) {
        this.session = session;
        this.engine = engine;
    }

    /** The selections in one snapshot, which need not be the session's. */
    public List<Extract> together(List<Selection> selections) {
        return engine.databaseClients()
                .map(clients -> by(clients, session.connector().shareSnapshot(session), selections))
                .orElseGet(() -> first(selections, 0));
    }

    /** The selection in the session's own snapshot. */
    public Extract asSeen(Selection selection) {
        return engine.databaseClients()
                .flatMap(clients -> session.connector()
                        .shareSnapshot(session)
                        .map(joining -> by(clients, Optional.of(joining), List.of(selection))))
                .orElseGet(() -> first(List.of(selection), 0))
                .get(0);
    }

    /** At most that many rows of each, or all with 0, through the session itself. */
    public List<Extract> first(List<Selection> selections, int mostRows) {
        return selections.stream()
                .map(selection -> Extract.of(session, engine, selection, mostRows))
                .toList();
    }

    /**
     * One task reads all that is not divided, in one transaction. So where no snapshot is shared it still reads one, also
     * when it is run again, and the users' queries agree on the time.
     */
    private List<Extract> by(DatabaseClients clients, Optional<String> joining, List<Selection> selections) {
        session.connector().allowIdling(session);
        List<DatabaseClients.Inlet> inlets = new ArrayList<>();
        List<Part> whole = new ArrayList<>();
        List<Workers.Task<List<Read>>> tasks = new ArrayList<>();
        for (Selection selection : selections) {
            List<String> conditions = joining.isEmpty() || selection.table() == null
                    ? List.of()
                    : session.about(
                            selection.subject(), () -> session.connector().divide(session, selection, clients::shares));
            int index = inlets.size();
            DatabaseClients.Inlet inlet = clients.inlet(Math.max(1, conditions.size()));
            inlets.add(inlet);
            if (conditions.isEmpty()) {
                whole.add(new Part(index, selection, inlet));
            }
            conditions.forEach(condition ->
                    tasks.add(task(joining, List.of(new Part(index, selection.and(condition), inlet)))));
        }
        if (!whole.isEmpty()) {
            tasks.add(0, task(joining, whole));
        }
        return clients.run(tasks).stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Read::index, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(parts -> joined(clients, inlets.get(parts.get(0).index()), parts))
                .toList();
    }

    private Workers.Task<List<Read>> task(Optional<String> joining, List<Part> parts) {
        Session.Login login = session.login();
        List<String> preparation = joining.stream().toList();
        return () -> login.use(own -> {
            preparation.forEach(own::execute);
            return parts.stream().map(part -> part.read(own)).toList();
        });
    }

    private static Extract joined(DatabaseClients clients, DatabaseClients.Inlet inlet, List<Read> parts) {
        List<ExtractColumn> columns = parts.get(0).columns();
        for (Read part : parts.subList(1, parts.size())) {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).include(part.columns().get(i));
            }
        }
        return Extract.of(
                columns,
                clients.table(
                        "extract",
                        inlet,
                        ExtractColumn.layout(columns),
                        parts.stream().map(Read::rows).toList()));
    }
}
