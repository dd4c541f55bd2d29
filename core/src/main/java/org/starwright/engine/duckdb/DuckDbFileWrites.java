package org.starwright.engine.duckdb;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Replacement;
import org.starwright.sql.Sql;

final class DuckDbFileWrites implements FileWrites {
    private final Engine engine;

    DuckDbFileWrites(Engine engine) {
        this.engine = engine;
    }

    @Override
    public long write(String query, Path file, Form form) throws IOException {
        if (!form.marked()) {
            return engine.execute(copy(query, file.toString(), form));
        }
        try (Replacement body = new Replacement(file)) {
            long rows = engine.execute(copy(query, body.draft().toString(), form));
            // Two gzip streams in a row read as one.
            try (OutputStream bytes = Files.newOutputStream(file);
                    OutputStream mark = form.gzipped() ? new GZIPOutputStream(bytes) : bytes) {
                mark.write(Form.MARK.getBytes(StandardCharsets.UTF_8));
            }
            try (OutputStream bytes = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
                Files.copy(body.draft(), bytes);
            }
            return rows;
        }
    }

    @Override
    public String copy(String query, String path, Form form) {
        String format = switch (form.kind()) {
            case COMMA_SEPARATED -> "csv, HEADER";
            case TAB_SEPARATED -> "csv, HEADER, DELIMITER '\\t'";
            case PARQUET -> "parquet";
            case DENSE_PARQUET -> "parquet, COMPRESSION zstd";
            case JSON_ARRAY -> "json, ARRAY true";
            case JSON_LINES -> "json";
        };
        return "COPY (%s) TO %s (FORMAT %s%s, USE_TMP_FILE false)"
                .formatted(query, Sql.literal(path), format, form.gzipped() ? ", COMPRESSION gzip" : "");
    }

    /** Where the system allows it, both files stay attached, and so locked, across the rename. */
    @Override
    public void renew(Path warehouse) {
        String current = Sql.name(engine.row("SELECT current_database()").text(0));
        try (Replacement fresh = new Replacement(warehouse)) {
            Files.deleteIfExists(Path.of(fresh.draft() + ".wal"));
            engine.execute("CHECKPOINT");
            engine.execute("ATTACH %s AS \"fresh copy\" (TYPE duckdb, STORAGE_VERSION 'v1.4.0')"
                    .formatted(Sql.literal(fresh.draft().toString())));
            fresh.inheritPermissions();
            engine.execute("COPY FROM DATABASE " + current + " TO \"fresh copy\"");
            engine.execute("CHECKPOINT \"fresh copy\"");
            if (!warehouse.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                // Windows renames no open file, and so also refuses if another process has opened it meanwhile.
                engine.execute(
                        "ATTACH ':memory:' AS \"no file\"; USE \"no file\"; DETACH \"fresh copy\"; DETACH " + current);
            }
            fresh.commit();
        } catch (IOException e) {
            throw new EngineException(e.toString(), "-- renew", e);
        }
    }
}
