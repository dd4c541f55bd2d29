package org.starwright.target;

import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.starwright.database.Extraction;
import org.starwright.database.Schemas;
import org.starwright.database.Selection;
import org.starwright.database.Session;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.engine.TransitFile;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.Target;
import org.starwright.report.RestoreReport;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.PrivateSchema;
import org.starwright.state.StoredViews;
import org.starwright.state.TableWriter;

/** Makes a lost warehouse again from one snapshot of a restorable target. */
public final class Restore {
    private final Session session;
    private final Target target;
    private final Engine engine;

    private Restore(Session session, Target target, Engine engine) {
        this.session = session;
        this.target = target;
        this.engine = engine;
    }

    /** Fills an empty warehouse, all or nothing. The result is empty if the target has never had the private state. */
    public static Optional<RestoreReport> from(Model model, Target target, Engine engine) {
        if (!engine.tables().isEmpty()) {
            throw StarwrightException.data(
                    null,
                    "The warehouse " + model.warehouse() + " exists, and 'restore' never overwrites one.",
                    "Move it away first, if the target's state is the one that you want.");
        }
        try (Session session = Session.forReading(model, target.connection(), "The target " + target.name())) {
            return new Restore(session, target, engine).restore();
        }
    }

    private Optional<RestoreReport> restore() {
        Schemas schemas = new Schemas(session);
        Optional<String> schema = schemas.find(target.schema());
        Optional<Entry> state =
                schema.flatMap(name -> new Ledger(session, name, schemas.tables(name)).find(Archive.TABLE));
        if (state.isEmpty()) {
            return Optional.empty();
        }
        Archive archive = new Archive(session, state.get().schema, true, Optional.empty());
        Manifest manifest = archive.manifest();
        if (manifest.tables.isEmpty()) {
            throw altered(Archive.TABLE + " is empty");
        }
        engine.begin();
        try {
            manifest.tables.forEach(item -> restore(item, archive, schema.orElseThrow()));
            // Refuses a later format.
            PrivateSchema.exists(engine, engine.tables());
            StoredViews.create(engine);
        } catch (RuntimeException failure) {
            engine.rollback();
            throw failure;
        }
        engine.commit();
        List<Manifest.Item> visible =
                manifest.tables.stream().filter(item -> item.schema.isEmpty()).toList();
        return Optional.of(new RestoreReport(
                manifest.run,
                visible.size(),
                visible.stream().mapToLong(item -> item.rows).sum()));
    }

    private void restore(Manifest.Item item, Archive archive, String schema) {
        TableName table = item.tableName();
        List<Column> columns = item.columns.entrySet().stream()
                .map(column -> new Column(column.getKey(), SqlType.other(column.getValue())))
                .toList();
        if (!item.schema.isEmpty()) {
            engine.execute("CREATE SCHEMA IF NOT EXISTS " + Sql.name(item.schema));
        }
        engine.execute("CREATE TABLE %s (%s)".formatted(table, Column.definitions(columns)));
        if (!item.copy.isEmpty()) {
            Selection copy = Selection.ofTable(
                    session.subject(),
                    session.names(Column.names(columns)),
                    session.name(new TableName(schema, item.copy)));
            Scratch rows = new Extraction(session, engine).asSeen(copy).as(engine, columns);
            engine.execute("INSERT INTO %s SELECT * FROM %s".formatted(table, rows));
            engine.release(rows);
        }
        for (Manifest.Segment segment : item.segments) {
            if (!segment.firstStale.isEmpty()) {
                engine.execute("DELETE FROM %s WHERE %s >= %s"
                        .formatted(table, Sql.names(segment.key), Long.parseLong(segment.firstStale)));
            }
            if (!segment.staleKeys.isEmpty()) {
                apply(archive, segment.staleKeys, keys -> TableWriter.deletion(table, segment.key, keys));
            }
            apply(archive, segment.rows, rows -> "INSERT INTO %s SELECT * FROM %s".formatted(table, rows));
        }
        long count = engine.count(table.toString());
        if (count != item.rows) {
            throw altered("%s has %s rows, where the warehouse had %s".formatted(item.name, count, item.rows));
        }
    }

    private void apply(Archive archive, String name, UnaryOperator<String> statement) {
        TransitFile.use(file -> {
            try (OutputStream content = Files.newOutputStream(file)) {
                archive.read(name, content);
            }
            List<Column> columns = engine.files().parquetColumns(file);
            engine.execute(statement.apply("(SELECT %s FROM (%s) f)"
                    .formatted(Sql.names(Column.names(columns)), engine.files().parquet(List.of(file), columns))));
        });
    }

    private StarwrightException altered(String sign) {
        return StarwrightException.data(
                target.position(),
                session.subject() + " was changed by something other than Starwright: " + sign + ".",
                "Bring the database back from its own backup, and restore again. Nothing was written.");
    }
}
