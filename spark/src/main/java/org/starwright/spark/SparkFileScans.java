package org.starwright.spark;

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
import org.starwright.spark.tasks.CsvSplit;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import scala.Option;

/** Reads small files on the driver, and large ones on the executors, in partitions that follow the order of the rows. */
final class SparkFileScans implements FileScans {
    private static final int BYTES_PER_SMALL_ROW = 50;
    private static final long LEAST_SPLIT = 4 << 20;
    private static final long MOST_SPLIT = 256 << 20;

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

    @Override
    public String delimited(List<Path> files, Delimited layout) {
        List<Column> columns = Stream.concat(
                        Stream.of(new Column(FILE, SqlType.INTEGER)),
                        IntStream.range(0, layout.fields())
                                .mapToObj(field -> new Column(FileScans.field(field), SqlType.TEXT)))
                .toList();
        return Errors.worded(
                "-- read " + files,
                () -> select(
                        size(files) <= smallBytes
                                ? onDriver(files, layout, columns)
                                : onExecutors(files, layout, columns)));
    }

    private LogicalPlan onDriver(List<Path> files, Delimited layout, List<Column> columns) throws IOException {
        List<InternalRow> rows = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            Path file = files.get(index);
            try (Stream<InternalRow> records = new CsvSplit(
                            file.toUri(), index, 0, Files.size(file), layout.delimiter(), layout.fields())
                    .rows(sessions.hadoop())) {
                records.forEach(rows::add);
            }
        }
        return Types.relation(columns, rows);
    }

    private LogicalPlan onExecutors(List<Path> files, Delimited layout, List<Column> columns) throws IOException {
        long total = size(files);
        long share = Math.min(
                MOST_SPLIT, Math.max(LEAST_SPLIT, total / sessions.context().defaultParallelism() + 1));
        List<CsvSplit> splits = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            URI place = spills.shared(files.get(index)).toUri();
            try (RandomAccessFile bytes = new RandomAccessFile(files.get(index).toFile(), "r")) {
                for (long from = 0, to; from < bytes.length(); from = to) {
                    // Where a value holds a line break, no line is known to start a record.
                    to = layout.multiline() ? bytes.length() : endOfLine(bytes, from + share);
                    splits.add(new CsvSplit(place, index, from, to, layout.delimiter(), layout.fields()));
                }
            }
        }
        int partitions = (int) Math.max(1, Math.min(splits.size(), (total + share - 1) / share));
        return sessions.large()
                .internalCreateDataFrame(
                        JavaSparkContext.fromSparkContext(sessions.context())
                                .parallelize(splits, partitions)
                                .flatMap(new CsvSplit.Reader(new SerializableConfiguration(sessions.hadoop())))
                                .rdd(),
                        Types.relation(columns, List.of()).schema(),
                        false)
                .queryExecution()
                .analyzed();
    }

    private static long endOfLine(RandomAccessFile bytes, long from) throws IOException {
        bytes.seek(Math.min(from, bytes.length()));
        for (int next = bytes.read(); next >= 0 && next != '\n'; ) {
            next = bytes.read();
        }
        return bytes.getFilePointer();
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
