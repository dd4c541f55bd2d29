package org.starwright.spark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.Footer;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileScans;
import org.starwright.engine.Row;
import org.starwright.engine.Threads;
import org.starwright.engine.Workers;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import scala.Option;

/** Reads small files on the driver, where the embedded engine needs no job for them, and large ones on the executors. */
record SparkFileScans(Sessions sessions, Calls calls, Relations relations, Spills spills, Embedded embedded)
        implements FileScans {
    private record Described(StructType schema, Cluster.Deposit file) {}

    /** Spark takes a file's row groups in the order of their bytes, so on the driver one thread writes them. */
    @Override
    public Workers workers(long bytes) {
        return bytes <= sessions.smallBytes()
                ? new Threads(1)
                : new Executors(sessions, calls, spills, relations, bytes);
    }

    @Override
    public Optional<Cluster.Depot> sharedDepot() {
        return Optional.of(calls.guarded("-- depot", spills::newFolder));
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
        StructField[] own = calls.guarded("-- describe " + file, () -> describe(file))
                .schema()
                .fields();
        return IntStream.range(0, own.length)
                .mapToObj(index -> columns.get(index).type().is(SqlType.Kind.OTHER)
                        ? new Column(own[index].name(), Types.of(own[index].dataType()))
                        : columns.get(index))
                .toList();
    }

    private Described describe(Path file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            URI place = spills.shared(file);
            return new Described(
                    ParquetFileFormat.readSchemaFromFooter(
                            new Footer(new org.apache.hadoop.fs.Path(place), reader.getFooter()),
                            new ParquetToSparkSchemaConverter(
                                    sessions.large().sessionState().conf())),
                    new Cluster.Deposit(place, Files.size(file), reader.getRecordCount()));
        }
    }

    @Override
    public String parquet(List<Path> files, List<Column> columns) {
        if (arePlain(columns)
                && files.stream().mapToLong(file -> file.toFile().length()).sum() <= sessions.smallBytes()) {
            List<Column> all = Stream.concat(columns.stream(), Stream.of(new Column(FILE, SqlType.INTEGER)))
                    .toList();
            List<Row> rows = embedded.get()
                    .query(embedded.get().files().parquet(files, columns) + " LIMIT " + (sessions.smallRows() + 1));
            if (rows.size() <= sessions.smallRows()) {
                LogicalPlan read = Types.relation(
                        all, rows.stream().map(row -> Types.write(row, all)).toList());
                return "SELECT * FROM " + relations.add("files", () -> read);
            }
        }
        return calls.guarded("-- read " + files, () -> onExecutors(files, columns));
    }

    /** One scan takes neighbouring files whose columns are stored alike. */
    private String onExecutors(List<Path> files, List<Column> columns) throws IOException {
        List<Described> described = new ArrayList<>();
        for (Path file : files) {
            described.add(describe(file));
        }
        List<String> scans = new ArrayList<>();
        for (int from = 0, to = 1; from < files.size(); to++) {
            StructType schema = described.get(from).schema();
            if (to == files.size() || !described.get(to).schema().equals(schema)) {
                List<Cluster.Deposit> alike = described.subList(from, to).stream()
                        .map(Described::file)
                        .toList();
                scans.add(select(ParquetRows.of(sessions, alike, schema), from, columns));
                from = to;
            }
        }
        return String.join(" UNION ALL ", scans);
    }

    private String select(ParquetRows.Relation rows, int firstFile, List<Column> columns) {
        List<Alias> values = new ArrayList<>();
        for (Column column : columns) {
            Attribute value = rows.columns().stream()
                    .filter(field -> field.name().equalsIgnoreCase(column.name()))
                    .findFirst()
                    .orElseThrow();
            // An instant that DuckDB takes for a plain timestamp is one of the old kind, which counts in UTC.
            values.add(Nodes.alias(
                    isNested(column)
                            ? value
                            : new Cast(value, Types.of(column.type()), Option.apply("UTC"), EvalMode.ANSI()),
                    column.name()));
        }
        values.add(Nodes.alias(rows.file(), FILE));
        LogicalPlan typed = rows.select(values);
        return "SELECT %s, %s + %s AS %2$s FROM %s"
                .formatted(
                        Sql.list(
                                columns,
                                column -> (isNested(column) ? "to_json(%1$s) AS %1$s" : "%s")
                                        .formatted(Sql.name(column.name()))),
                        FILE,
                        firstFile,
                        relations.add("files", () -> typed));
    }

    private static boolean isNested(Column column) {
        return column.type().engineName().contains("<");
    }
}
