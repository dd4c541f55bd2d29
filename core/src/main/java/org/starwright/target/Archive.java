package org.starwright.target;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.Cluster;
import org.starwright.engine.Engine;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.engine.TransitFile;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;
import org.starwright.state.Json;

/**
 * Named files in one table of a target, cut into pieces of text. Any database holds them alike, and adding one needs no
 * DDL.
 */
final class Archive {
    static final String TABLE = "_starwright_state";

    private static final String MANIFEST = "manifest";
    private static final int PIECE_BYTES = 45_000;
    private static final List<Column> COLUMNS = List.of(
            new Column("file", SqlType.TEXT),
            new Column("piece", SqlType.INTEGER),
            new Column("content", SqlType.TEXT));

    private static final List<Long> LONGEST = List.of(40L, 0L, PIECE_BYTES * 4L / 3);
    private static final FileWrites.Form ROWS = FileWrites.Form.of(FileWrites.Kind.DENSE_PARQUET);

    private final Session session;
    private final Optional<WorkTables> workTables;
    private final boolean exists;
    private TableName table;

    Archive(Session session, String schema, boolean exists, Optional<WorkTables> workTables) {
        this.session = session;
        this.workTables = workTables;
        this.table = new TableName(schema, TABLE);
        this.exists = exists;
    }

    /** The schema for the private state of a target in this one. */
    static String schemaOf(String schema) {
        return schema + "_starwright";
    }

    boolean exists() {
        return exists;
    }

    TableName table() {
        return table;
    }

    /** An archive to write to, which the workshop will publish as this one. */
    Archive in(Workshop workshop) {
        Archive writable = new Archive(session, table.schema(), true, workTables);
        writable.table = workshop.holding(table, exists, COLUMNS, LONGEST);
        return writable;
    }

    Manifest manifest() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        read(MANIFEST, bytes);
        return bytes.size() == 0 ? new Manifest() : Json.read(Manifest.class, bytes.toString(StandardCharsets.UTF_8));
    }

    /** Stores the manifest, and removes every file that it does not name. */
    void seal(Manifest manifest) {
        Set<String> kept = manifest.files();
        String file = session.name("file");
        for (List<String> row : session.texts("SELECT DISTINCT %s FROM %s".formatted(file, session.name(table)))) {
            if (!kept.contains(row.get(0))) {
                session.execute(
                        "DELETE FROM %s WHERE %s = ?".formatted(session.name(table), file), List.of(row.get(0)));
            }
        }
        write(MANIFEST, new ByteArrayInputStream(Json.write(manifest).getBytes(StandardCharsets.UTF_8)));
    }

    /** Stores a query's rows as a Parquet file. */
    void write(String file, Engine engine, String query) {
        Optional<Cluster.Depot> depot = workTables.flatMap(any -> engine.files().sharedDepot());
        if (depot.isEmpty()) {
            TransitFile.use(path -> {
                engine.writes().write(query, path, ROWS);
                try (InputStream content = Files.newInputStream(path)) {
                    write(file, content);
                }
            });
            return;
        }
        try {
            write(file, depot.get(), engine.writes().keep(query, depot.get(), ROWS), workTables.orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(String file, Cluster.Depot depot, Cluster.Deposit kept, WorkTables work) throws IOException {
        if (!work.areWorth(kept.rows())) {
            try (InputStream content = depot.open(kept, 0)) {
                write(file, content);
            }
            return;
        }
        long pieces = kept.bytes() / PIECE_BYTES + 1;
        long each = pieces / work.shares(kept.bytes()) + 1;
        List<WorkTables.Share> shares = LongStream.iterate(
                        0, first -> first * PIECE_BYTES < kept.bytes(), first -> first + each)
                .<WorkTables.Share>mapToObj(first -> sink -> {
                    try (InputStream content = depot.open(kept, first * PIECE_BYTES)) {
                        cut(file, content, first, each, sink);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList();
        work.insert(
                table,
                COLUMNS,
                work.fill(shares, COLUMNS, Sizes.stated(COLUMNS, LONGEST).types(connector())));
    }

    private TargetConnector connector() {
        return (TargetConnector) session.connector();
    }

    private void write(String file, InputStream content) {
        connector().load(session, table, COLUMNS, false, sink -> cut(file, content, 0, Long.MAX_VALUE, sink));
    }

    /** Gives at most that many pieces, of which the first has this number. */
    private static void cut(String file, InputStream content, long first, long most, RowSink sink) {
        try {
            for (long count = 0; count < most; count++) {
                byte[] bytes = content.readNBytes(PIECE_BYTES);
                if (bytes.length == 0) {
                    return;
                }
                sink.accept(
                        new Row(List.of(file, first + count, Base64.getEncoder().encodeToString(bytes))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void read(String file, OutputStream content) {
        session.query(
                "SELECT %s FROM %s WHERE %s = ? ORDER BY %s"
                        .formatted(
                                session.name("content"),
                                session.name(table),
                                session.name("file"),
                                session.name("piece")),
                List.of(file),
                0,
                pieces -> {
                    try {
                        while (pieces.next()) {
                            content.write(Base64.getDecoder().decode(pieces.getString(1)));
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    return true;
                });
    }
}
