package org.starwright.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.starwright.engine.Engine;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Replacement;
import org.starwright.model.Export;
import org.starwright.model.ObjectKind;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;

/** Writes one object to one file. */
public final class ExportWriter {
    /** Up to here, sorting costs next to nothing and keeps a file's lines in place from run to run. */
    private static final long MOST_SORTED = 1_000_000;

    private static final String FORMULA = "(?s)[=+\\-@\\t\\r].*";

    private final Engine engine;
    private final Export export;
    private final ObjectState state;
    private final List<Column> columns;

    public ExportWriter(Engine engine, Export export, ObjectState state) {
        this.engine = engine;
        this.export = export;
        this.state = state;
        this.columns = engine.describe("SELECT * FROM " + state.tableName());
    }

    /** The SQL of the export: the engine's own statement, or the query whose rows a library writes. */
    public String plan(String path) {
        return engineKind()
                .map(kind -> engine.writes().copy(query(), path, form(kind)))
                .orElseGet(this::query);
    }

    /** Replaces the file, or leaves it whole and throws. Returns the number of rows. */
    long write(ZoneId zone) throws IOException {
        try (Replacement file = new Replacement(export.file())) {
            Optional<FileWrites.Kind> kind = engineKind();
            long rows = kind.isPresent() ? copy(file.draft(), kind.get()) : stream(file.draft(), zone);
            file.commit();
            return rows;
        }
    }

    private Optional<FileWrites.Kind> engineKind() {
        return switch (export.format()) {
            case CSV -> Optional.of(FileWrites.Kind.COMMA_SEPARATED);
            case TSV -> Optional.of(FileWrites.Kind.TAB_SEPARATED);
            case PARQUET -> Optional.of(FileWrites.Kind.PARQUET);
            case JSON -> Optional.of(FileWrites.Kind.JSON_ARRAY);
            case JSONL -> Optional.of(FileWrites.Kind.JSON_LINES);
            case XLSX, BTX -> Optional.empty();
        };
    }

    private String query() {
        boolean sorted = !state.identity.isEmpty()
                && !state.is(ObjectKind.TABLE)
                && engine.count(state.tableName().toString()) <= MOST_SORTED;
        return "SELECT %s FROM %s t%s"
                .formatted(
                        Sql.list(columns, this::value),
                        state.tableName(),
                        sorted ? " ORDER BY " + Sql.qualified("t", state.identity) : "");
    }

    private String value(Column column) {
        String name = Sql.name(column.name());
        if (export.spreadsheet() && column.type().is(SqlType.Kind.TEXT)) {
            String text = Sql.cast(name, SqlType.TEXT);
            return "CASE WHEN %s THEN '''' || %s ELSE %2$s END AS %s"
                    .formatted(engine.dialect().matches(text, FORMULA), text, name);
        }
        // A view's sum of whole numbers would otherwise reach Parquet as a double.
        return column.type().equals(SqlType.decimal(SqlType.MOST_DIGITS, 0))
                ? Sql.as(Sql.cast(name, column.type()), column.name())
                : name;
    }

    private FileWrites.Form form(FileWrites.Kind kind) {
        return new FileWrites.Form(kind, export.gzipped(), export.spreadsheet());
    }

    private long copy(Path draft, FileWrites.Kind kind) throws IOException {
        if (export.format().isJson()) {
            refuseNonNumbers();
        }
        return engine.writes().write(query(), draft, form(kind));
    }

    private void refuseNonNumbers() {
        for (Column column : columns) {
            if (column.type().is(SqlType.Kind.DOUBLE)) {
                engine.stream(
                        "SELECT %1$s FROM %2$s WHERE CAST(%1$s AS DOUBLE) IN (CAST('NaN' AS DOUBLE), CAST('Infinity' AS DOUBLE), CAST('-Infinity' AS DOUBLE)) LIMIT 1"
                                .formatted(Sql.name(column.name()), state.tableName()),
                        row -> {
                            throw new UnfitValue(column.name(), row.text(0), "is no number in JSON");
                        });
            }
        }
    }

    private long stream(Path draft, ZoneId zone) throws IOException {
        ExportFormat format = ServiceLoader.load(ExportFormat.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(found -> found.format() == export.format())
                .findFirst()
                .orElseThrow(() -> new IOException("the module starwright-connectors is not on the class path"));
        long[] rows = {0};
        try (ExportFormat.Writer writer = format.open(draft, export.object(), columns, zone)) {
            engine.stream(query(), row -> {
                try {
                    writer.write(row);
                    rows[0]++;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            writer.finish();
        }
        return rows[0];
    }
}
