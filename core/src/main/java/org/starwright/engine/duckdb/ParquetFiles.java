package org.starwright.engine.duckdb;

import java.nio.file.Path;
import org.starwright.engine.TableName;
import org.starwright.sql.Sql;

/** Spells the statement that writes a table as a Parquet file. */
public final class ParquetFiles {
    private ParquetFiles() {}

    public static String write(TableName table, Path file) {
        return "COPY %s TO %s (FORMAT parquet)"
                .formatted(table, Sql.literal(file.toAbsolutePath().toString()));
    }
}
