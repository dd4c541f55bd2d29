package org.starwright.spark;

import org.starwright.engine.Threads;
import org.starwright.engine.Workers;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.util.SerializableConfiguration;
import org.starwright.engine.Engine;
import org.starwright.engine.FileScans;
import org.starwright.engine.Row;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import scala.Option;

/** Reads small files on the driver, and large ones on the executors, in partitions that follow the order of the rows. */
final class SparkFileScans implements FileScans {
    private static final int BYTES_PER_SMALL_ROW = 50;

    private final Sessions sessions;
    private final Relations relations;
    private final Spills spills;
    private final Supplier<Engine> embedded;
    private final long smallBytes;

    /** The embedded engine reads small Parquet files, where Spark would need two jobs for each. */
    SparkFileScans(Sessions sessions, Relations relations, Spills spills, Supplier<Engine> embedded) {
        this.sessions = sessions;
        this.relations = relations;
        this.spills = spills;
        this.embedded = embedded;
        this.smallBytes = (long) sessions.smallRows() * BYTES_PER_SMALL_ROW;
    }

    private static long size(List<Path> files) {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }

    private String select(LogicalPlan rows) {
        return "SELECT * FROM " + relations.add("files", () -> rows);
    }

    /** Spark takes a file's row groups in the order of their bytes, so one thread writes them. */
    @Override
    public Workers workers(long bytes) {
        return new Threads(1);
    }

    private static boolean arePlain(List<Column> columns) {
        return columns.stream().noneMatch(column -> column.type().is(SqlType.Kind.OTHER));
    }

    @Override
    public List<Column> parquetColumns(Path file) {
        List<Column> columns = embedded.get().files().parquetColumns(file);
        if (arePlain(columns)) {
            return columns;
        }
        List<Column> own = Errors.worded("-- describe " + file, () -> Types.columns(read(file)));
        return IntStream.range(0, own.size())
                .mapToObj(index -> (columns.get(index).type().is(SqlType.Kind.OTHER) ? own : columns).get(index))
                .toList();
    }

    private LogicalPlan read(Path file) {
        return spills.reader()
                .parquet(spills.shared(file).toString())
                .queryExecution()
                .analyzed();
    }

    @Override
    public String parquet(List<Path> files, List<Column> columns) {
        if (arePlain(columns) && size(files) <= smallBytes) {
            List<Column> all = Stream.concat(columns.stream(), Stream.of(new Column(FILE, SqlType.INTEGER)))
                    .toList();
            List<Row> rows = embedded.get()
                    .query(embedded.get().files().parquet(files, columns) + " LIMIT " + (sessions.smallRows() + 1));
            if (rows.size() <= sessions.smallRows()) {
                return select(Types.relation(
                        all, rows.stream().map(row -> Types.write(row, all)).toList()));
            }
        }
        // Spark would take several files in the order of their sizes.
        return Errors.worded(
                "-- read " + files,
                () -> IntStream.range(0, files.size())
                        .mapToObj(index -> select(files.get(index), index, columns))
                        .collect(Collectors.joining(" UNION ALL ")));
    }

    private String select(Path file, int index, List<Column> columns) {
        LogicalPlan rows = read(file);
        List<Attribute> found = Scala.list(rows.output());
        List<Alias> values = new ArrayList<>();
        for (Column column : columns) {
            Attribute value = found.stream()
                    .filter(field -> field.name().equalsIgnoreCase(column.name()))
                    .findFirst()
                    .orElseThrow();
            boolean nested = column.type().engineName().contains("<");
            // An instant that DuckDB takes for a plain timestamp is one of the old kind, which counts in UTC.
            values.add(Nodes.alias(
                    nested ? value : new Cast(value, Types.of(column.type()), Option.apply("UTC"), EvalMode.ANSI()),
                    column.name()));
        }
        LogicalPlan typed = new Project(Scala.seq(values), rows);
        return "SELECT %s, %s AS %s FROM %s"
                .formatted(
                        Sql.list(
                                columns,
                                column -> (column.type().engineName().contains("<") ? "to_json(%1$s) AS %1$s" : "%s")
                                        .formatted(Sql.name(column.name()))),
                        index,
                        FILE,
                        relations.add("files", () -> typed));
    }
}
