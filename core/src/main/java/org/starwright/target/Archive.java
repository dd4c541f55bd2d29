package org.starwright.target;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.Row;
import org.starwright.engine.TableName;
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

    private final Session session;
    private final boolean exists;
    private TableName table;

    Archive(Session session, String schema, boolean exists) {
        this.session = session;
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
        Archive writable = new Archive(session, table.schema(), true);
        writable.table = workshop.holding(table, exists, COLUMNS, List.of(40L, 0L, PIECE_BYTES * 4L / 3));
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

    void write(String file, InputStream content) {
        ((TargetConnector) session.connector()).load(session, table, COLUMNS, false, sink -> {
            try {
                byte[] bytes = content.readNBytes(PIECE_BYTES);
                for (long piece = 0; bytes.length > 0; piece++) {
                    sink.accept(new Row(List.of(file, piece, Base64.getEncoder().encodeToString(bytes))));
                    bytes = content.readNBytes(PIECE_BYTES);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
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
