package org.starwright.engine.duckdb;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** What a script needs in order to run on a DuckDB that Starwright has not set up. */
public final class DuckDbScript {
    /** The run's time, once {@link #SET_RUN_TIME} has run. */
    public static final String RUN_TIME = "getvariable('as_of')";

    public static final String SET_RUN_TIME = "SET VARIABLE as_of = coalesce(" + RUN_TIME + ", localtimestamp)";

    private DuckDbScript() {}

    /** The settings of this engine on which results depend. */
    public static List<String> settings(Engine engine) {
        return Stream.of("TimeZone", "disabled_optimizers")
                .map(name -> "SET %s = %s"
                        .formatted(
                                name,
                                Sql.literal(engine.row("SELECT current_setting('" + name + "')")
                                        .text(0))))
                .toList();
    }

    /** The words that may need quotes as names. */
    public static Set<String> keywords(Engine engine) {
        return engine
                .query("SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'")
                .stream()
                .map(row -> row.text(0))
                .collect(Collectors.toSet());
    }

    /** A SELECT of a file that has a line of comment and then rows as {@link #line} spells them. */
    public static String readRows(String path, List<Column> columns) {
        return """
                SELECT * FROM read_csv(%s, auto_detect = false, skip = 1, header = false, delim = ',', quote = '"', escape = '"',
                allow_quoted_nulls = false, parallel = false, hive_partitioning = false, columns = {%s})""".formatted(
                        Sql.literal(path),
                        Sql.list(
                                columns,
                                column -> Sql.literal(column.name()) + ": "
                                        + Sql.literal(column.type().sql())));
    }

    public static String line(Row row) {
        return IntStream.range(0, row.values().size())
                .mapToObj(index -> row.get(index) instanceof String text
                        ? '"' + text.replace("\"", "\"\"") + '"'
                        : row.text(index))
                .collect(Collectors.joining(","));
    }
}
