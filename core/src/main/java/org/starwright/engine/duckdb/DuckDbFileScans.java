package org.starwright.engine.duckdb;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.FileScans;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

final class DuckDbFileScans implements FileScans {
    private static final int LEAST_LINE_BYTES = 1 << 19;

    /** With less, a thread's share is smaller than a row group, and storing the rows in order takes a fifth longer. */
    private static final int BUFFER_BYTES = 32 << 20;

    private final Engine engine;
    private final @Nullable Path spoolFolder;

    DuckDbFileScans(Engine engine, @Nullable Path spoolFolder) {
        this.engine = engine;
        this.spoolFolder = spoolFolder;
    }

    /** The file would be parsed twice, since Java must first see that the engine reads it rightly. */
    @Override
    public boolean readsTextInPlace() {
        return false;
    }

    @Override
    public boolean prefersNumbers() {
        return true;
    }

    @Override
    public Path spoolFolder() {
        return spoolFolder == null ? FileScans.super.spoolFolder() : spoolFolder;
    }

    @Override
    public Optional<String> numberedSpool(Path file) {
        return Optional.of("SELECT file_row_number + 1 AS %s, * FROM read_parquet(%s, hive_partitioning = false)"
                .formatted(Scratch.ROW, path(file)));
    }

    @Override
    public String delimited(List<Path> files, Delimited layout) {
        List<String> fields =
                IntStream.range(0, layout.fields()).mapToObj(FileScans::field).toList();
        long lineBytes = Math.max(LEAST_LINE_BYTES, layout.longestRecord() + 16L);
        // Threads guess where a row starts, and a quoted line break can mislead them.
        return """
                SELECT file_index AS %s, * FROM read_csv([%s],
                  auto_detect = false, header = true, delim = %s, quote = '"', escape = '"', compression = 'none',
                  hive_partitioning = false, parallel = %s, max_line_size = %s, buffer_size = %s, columns = {%s})""".formatted(
                        FILE,
                        Sql.list(files, DuckDbFileScans::path),
                        Sql.literal(String.valueOf(layout.delimiter())),
                        !layout.multiline(),
                        lineBytes,
                        Math.max(BUFFER_BYTES, lineBytes * 4),
                        Sql.list(fields, field -> field + ": 'VARCHAR'"));
    }

    @Override
    public List<Column> parquetColumns(Path file) {
        try (Engine aside = engine.aside()) {
            return aside.describe("SELECT * FROM read_parquet(%s, hive_partitioning = false)".formatted(path(file)));
        }
    }

    @Override
    public String parquet(List<Path> files, List<Column> columns) {
        if (columns.stream().anyMatch(column -> column.name().equalsIgnoreCase("file_index"))) {
            // The file's own column hides the engine's.
            return IntStream.range(0, files.size())
                    .mapToObj(index -> parquet(List.of(files.get(index)), columns, String.valueOf(index)))
                    .collect(Collectors.joining(" UNION ALL "));
        }
        return parquet(files, columns, "file_index");
    }

    private static String parquet(List<Path> files, List<Column> columns, String index) {
        return "SELECT %s, %s AS %s FROM read_parquet([%s], hive_partitioning = false, union_by_name = true)"
                .formatted(
                        Sql.list(columns, DuckDbFileScans::flat), index, FILE, Sql.list(files, DuckDbFileScans::path));
    }

    private static String flat(Column column) {
        String type = column.type().engineName();
        String name = Sql.name(column.name());
        boolean nested = type.endsWith("]") || type.startsWith("STRUCT") || type.startsWith("MAP");
        return nested ? "CAST(to_json(%1$s) AS VARCHAR) AS %1$s".formatted(name) : name;
    }

    private static String path(Path file) {
        return Sql.literal(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }
}
