package org.starwright.engine.duckdb;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** SQL that sums up rows, and that carries them in files. */
public final class DuckDbTables {
    private DuckDbTables() {}

    /** Differs whenever the relation's columns or rows do, whatever the rows' order. */
    public static String fingerprint(Engine engine, String relation) {
        List<Column> columns = engine.describe("SELECT * FROM " + relation);
        Row summary = engine.row("SELECT count(*), CAST(sum(hash(%s)) AS STRING), hash(%s) FROM %s r"
                .formatted(
                        Sql.list(
                                IntStream.range(0, columns.size()).boxed().toList(),
                                i -> "hash(%s), %s"
                                        .formatted(Sql.name(columns.get(i).name()), i)),
                        Sql.literal(Sql.list(columns, column -> column.name() + " " + column.type())),
                        relation));
        return summary.text(0) + ":" + summary.text(1) + ":" + summary.text(2);
    }

    /** A digest of some values, from which they cannot be read back. */
    public static String digest(String values) {
        return "md5(CAST(to_json(row(" + values + ")) AS STRING))";
    }

    /** Writes a query's rows to a file. Types that the model language lacks travel as text. */
    public static void save(Engine engine, String query, Path file) {
        engine.execute("COPY (SELECT %s FROM (%s) q) TO %s (FORMAT parquet, COMPRESSION zstd)"
                .formatted(
                        Sql.list(
                                engine.describe(query),
                                column -> column.type().is(SqlType.Kind.OTHER)
                                        ? Sql.as(Sql.cast(Sql.name(column.name()), SqlType.TEXT), column.name())
                                        : Sql.name(column.name())),
                        query,
                        Sql.literal(file.toString())));
    }

    /** The rows of a file that {@link #save} wrote, ready for a FROM clause. */
    public static String saved(Path file) {
        return "read_parquet(" + Sql.literal(file.toString()) + ", hive_partitioning = false)";
    }
}
