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
    private final Engine engine;
    private final @Nullable Path spoolFolder;

    DuckDbFileScans(Engine engine, @Nullable Path spoolFolder) {
        this.engine = engine;
        this.spoolFolder = spoolFolder;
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

    static String path(Path file) {
        return Sql.literal(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }
}
