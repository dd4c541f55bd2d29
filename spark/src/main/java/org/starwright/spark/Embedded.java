package org.starwright.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.Column;

/** A DuckDB without data, opened when first needed. It parses the users' SQL and writes small files, as on that engine. */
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

    long write(Iterator<Row> rows, List<Column> columns, Path file, FileWrites.Form form) throws IOException {
        Scratch table = get().upload("export", columns, rows);
        try {
            return get().writes().write("SELECT * FROM " + table, file, form);
        } finally {
            get().release(table);
        }
    }

    @Override
    public void close() {
        if (engine != null) {
            engine.close();
        }
    }
}
