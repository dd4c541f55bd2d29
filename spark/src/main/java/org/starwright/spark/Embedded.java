package org.starwright.spark;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** A DuckDB without data, opened when first needed. It parses the users' SQL and writes single files, as on that engine. */
final class Embedded implements AutoCloseable {
    private final ZoneId zone;
    private @Nullable Engine engine;

    Embedded(ZoneId zone) {
        this.zone = zone;
    }

    Engine get() {
        if (engine == null) {
            engine = DuckDb.inMemory(zone);
        }
        return engine;
    }

    /** Streams Parquet files, whose first columns are these, to where the rest of a COPY statement says. */
    long copy(List<Path> files, List<Column> columns, String destination) {
        List<Column> stored = get().files().parquetColumns(files.get(0));
        String values = Sql.list(
                IntStream.range(0, columns.size()).boxed().toList(),
                index -> Sql.as(
                        Sql.cast(stored.get(index).name(), columns.get(index).type()),
                        columns.get(index).name()));
        return get().execute("COPY (SELECT %s FROM (%s) f) %s"
                .formatted(values, get().files().parquet(files, stored), destination));
    }

    /** The same for rows from Java. */
    long copy(Iterator<Row> rows, List<Column> columns, String destination) {
        Scratch table = get().upload("export", columns, rows);
        long count = get().execute("COPY " + table + " " + destination);
        get().release(table);
        return count;
    }

    @Override
    public void close() {
        if (engine != null) {
            engine.close();
        }
    }
}
