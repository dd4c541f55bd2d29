package org.starwright.target;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Schemas;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.DatabaseClients;
import org.starwright.engine.Engine;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.Target;

/** The tables that a target copies whole, with its ledger and perhaps the private state. */
final class Mirror {
    private final Model model;
    private final Target target;
    private final Session session;
    private final TargetConnector connector;
    private final Engine engine;
    private final History history;
    private final Schemas schemas;
    private final String schema;
    private final List<String> present;
    private final Ledger ledger;
    private final Optional<DatabaseClients> clients;
    private final Map<String, WorkTables> workTables = new HashMap<>();
    private final List<TableCopy> copies = new ArrayList<>();
    private final List<Entry> obsolete = new ArrayList<>();

    /** Locks the schema and finds what is to be done. */
    Mirror(Model model, Target target, Session session, Engine engine, History history) {
        if (!(session.connector() instanceof TargetConnector capable)) {
            throw StarwrightException.model(
                    target.position(),
                    session.subject()
                            + ": Starwright makes its own tables only in PostgreSQL, MariaDB, MySQL, SQLite, SQL Server and Vertica.",
                    "For this database, create the tables and name them under 'into'.");
        }
        this.model = model;
        this.target = target;
        this.session = session;
        this.connector = capable;
        this.engine = engine;
        this.history = history;
        this.schemas = new Schemas(session);
        connector.lock(
                session,
                Objects.requireNonNullElseGet(target.schema(), schemas::own).toLowerCase(Locale.ROOT));
        this.clients = engine.databaseClients().filter(any -> connector.hasSeveralWriters());
        this.schema = requireSchema(target.schema());

        this.present = schemas.tables(schema);
        this.ledger = new Ledger(session, schema, present);
        ledger.claim(history, warehouse(), this::isInModel);
        Workshop.sweep(session, schema, present);
        if (clients.isPresent() && !target.restorable()) {
            // A sync that crashed while the target was restorable may have left private state in work tables.
            schemas.find(Archive.schemaOf(schema)).ifPresent(own -> Workshop.sweep(session, own, schemas.tables(own)));
        }
        plan();
    }

    private String warehouse() {
        return model.databases().redact(model.warehouse().toString());
    }

    private String requireSchema(@Nullable String name) {
        if (name != null && (!schemas.areSupported() || !connector.fitsName(name))) {
            throw StarwrightException.model(
                    target.position(),
                    "%s: the database cannot have a schema named '%s'.".formatted(session.subject(), name),
                    schemas.areSupported() ? "Shorten 'schema'." : "It has no schemas, so remove 'schema'.");
        }
        return schemas.find(name).orElseGet(() -> {
            String statement = "CREATE SCHEMA " + session.name(Objects.requireNonNull(name));
            if (clients.isEmpty()) {
                session.execute(statement);
            } else {
                // The clients see it only once it is committed.
                session.login().use(other -> {
                    other.execute(statement);
                    other.commit();
                    return true;
                });
            }
            return name;
        });
    }

    private Optional<WorkTables> workTablesIn(String name) {
        return clients.map(found -> workTables.computeIfAbsent(name, absent -> new WorkTables(session, found, name)));
    }

    private boolean isInModel(String table) {
        return model.databases().targets().values().stream()
                .flatMap(any -> any.tables().values().stream())
                .anyMatch(table::equalsIgnoreCase);
    }

    private void plan() {
        for (StoredTable table : StoredTable.all(engine).values()) {
            String name = table.name().name();
            Optional<Entry> entry = ledger.find(name);
            // An object that has left the model keeps its copy for as long as it keeps its data.
            boolean lingers = entry.filter(this::isOwn).isPresent()
                    && model.find(table.object().replaceFirst("\\.translation$", ""))
                            .isEmpty()
                    && model.find(table.object().replaceFirst("_closure$", "")).isEmpty();
            if (target.tables().containsKey(table.object()) || lingers) {
                Optional<String> existing = Schemas.match(name, present);
                if (entry.isEmpty() && existing.isPresent()) {
                    throw StarwrightException.data(
                            target.position(),
                            "%s: the table %s exists already, and Starwright did not make it."
                                    .formatted(session.subject(), existing.get()),
                            "To load it, name it under 'into'. Else choose another 'schema' or 'stored_as', or drop it.");
                }
                copies.add(new TableCopy(
                        session,
                        engine,
                        history,
                        workTablesIn(schema),
                        table,
                        schema,
                        Objects.requireNonNullElse(target.linkIndexes(), connector.indexesLinks()),
                        existing.isPresent() ? entry.orElseThrow() : null));
            }
        }
        ledger.entries().stream()
                .filter(this::isOwn)
                .filter(entry -> entry.object.isEmpty()
                        ? !target.restorable()
                        : copies.stream().noneMatch(copy -> copy.entry().table.equalsIgnoreCase(entry.table)))
                .forEach(obsolete::add);
    }

    /** The tables of a target that has been renamed are adopted. */
    private boolean isOwn(Entry entry) {
        return entry.target.equals(target.name())
                || !model.databases().targets().containsKey(entry.target);
    }

    /**
     * Writes all that is needed, then does some more work in the same transaction, and commits.
     *
     * @return the tables that changed
     */
    List<TableCopy> write(Runnable more) {
        try {
            return writeAndCommit(more);
        } catch (RuntimeException failure) {
            workTables.values().forEach(WorkTables::abandon);
            throw failure;
        }
    }

    private List<TableCopy> writeAndCommit(Runnable more) {
        Archive archive = target.restorable() ? archive() : null;
        List<TableCopy> changed =
                copies.stream().filter(copy -> !copy.isCurrent()).toList();
        Workshop workshop = new Workshop(
                session,
                connector,
                !ledger.exists()
                        || !obsolete.isEmpty()
                        || changed.stream().anyMatch(TableCopy::needsDdl)
                        || (archive != null && !archive.exists()));
        for (Entry entry : obsolete) {
            schemas.find(entry.schema, entry.table).ifPresent(workshop::drop);
        }
        ledger.entries().removeAll(obsolete);
        changed.forEach(copy -> copy.write(workshop));
        copies.forEach(copy -> record(copy.entry()));
        if (archive != null) {
            boolean known =
                    ledger.find(Archive.TABLE).filter(entry -> entry.run > 0).isPresent();
            new Backup(engine, history, archive)
                    .write(
                            workshop,
                            known,
                            copies.stream().map(TableCopy::entry).toList());
            Entry entry = new Entry();
            entry.schema = archive.table().schema();
            entry.table = Archive.TABLE;
            record(entry);
        }
        ledger.write(workshop, connector);
        more.run();
        workshop.publish(() -> workTables.values().forEach(WorkTables::drop));
        return changed;
    }

    private Archive archive() {
        String own = schemas.areSupported() ? requireSchema(Archive.schemaOf(schema)) : "";
        List<String> tables = schemas.tables(own);
        Workshop.sweep(session, own, tables);
        return new Archive(session, own, tables.contains(Archive.TABLE), workTablesIn(own));
    }

    private void record(Entry entry) {
        entry.target = target.name();
        entry.warehouse = warehouse();
        entry.run = history.latest();
        entry.token = history.token(entry.run);
        ledger.find(entry.table).ifPresent(ledger.entries()::remove);
        ledger.entries().add(entry);
    }
}
