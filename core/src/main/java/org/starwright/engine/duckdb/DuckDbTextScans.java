package org.starwright.engine.duckdb;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.starwright.engine.FileScans;
import org.starwright.engine.TextScans;
import org.starwright.sql.Sql;

/** Reads delimited files with DuckDB's own parser. */
public final class DuckDbTextScans implements TextScans {
    private static final int LEAST_LINE_BYTES = 1 << 19;

    /** With less, a thread's share is smaller than a row group, and storing the rows in order takes a fifth longer. */
    private static final int BUFFER_BYTES = 32 << 20;

    @Override
    public String delimited(List<Path> files, TextScans.Layout layout) {
        List<String> fields =
                IntStream.range(0, layout.fields()).mapToObj(TextScans::field).toList();
        long lineBytes = Math.max(LEAST_LINE_BYTES, layout.longestRecord() + 16L);
        // Threads guess where a row starts, and a quoted line break can mislead them.
        return """
                SELECT file_index AS %s, * FROM read_csv([%s],
                  auto_detect = false, header = true, delim = %s, quote = '"', escape = '"', compression = 'none',
                  hive_partitioning = false, parallel = %s, max_line_size = %s, buffer_size = %s, columns = {%s})""".formatted(
                        FileScans.FILE,
                        Sql.list(files, DuckDbFileScans::path),
                        Sql.literal(String.valueOf(layout.delimiter())),
                        !layout.multiline(),
                        lineBytes,
                        Math.max(BUFFER_BYTES, lineBytes * 4),
                        Sql.list(fields, field -> field + ": 'VARCHAR'"));
    }
}
