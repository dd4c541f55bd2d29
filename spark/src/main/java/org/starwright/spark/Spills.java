package org.starwright.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.element_at;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.monotonically_increasing_id;
import static org.apache.spark.sql.functions.shiftright;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.hadoop.HadoopOutputFile;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.starwright.engine.Scratch;
import org.starwright.spark.iceberg.Lake;
import org.starwright.spark.iceberg.Records;
import org.starwright.spark.plan.Nodes;
import org.starwright.spark.plan.Scala;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Column;

/**
 * Large scratch tables, as Parquet files beside the warehouse. Unlike cached rows they outlive an executor, so no row is
 * ever computed again and given another number.
 */
final class Spills {
    /** Spark's increasing id is the partition, followed by this many bits for the place in it. */
    private static final int PLACE_BITS = 33;

    private static final int BYTES_PER_SMALL_ROW = 200;
    private static final String ID = "id";

    private final SparkSession session;
    private final Lake lake;
    private final Path root;
    private int count;

    Spills(SparkSession session, Lake lake, Path root) {
        this.session = session;
        this.lake = lake;
        this.root = root;
    }

    private Path newFolder() {
        return new Path(root, "rows-" + ++count);
    }

    private static String[] places(int columns) {
        return IntStream.range(0, columns).mapToObj(index -> "c" + index).toArray(String[]::new);
    }

    /** Rows are numbered in one pass: each gets its place in its partition, and the files' sizes tell the rest. */
    Runner.Held write(Dataset<Row> rows, boolean numbered) {
        Path folder = newFolder();
        StructField[] fields = rows.schema().fields();
        String[] places = places(fields.length);
        List<org.apache.spark.sql.Column> written =
                new ArrayList<>(List.of((numbered ? monotonically_increasing_id() : lit(0L)).as(ID)));
        List<org.apache.spark.sql.Column> read = new ArrayList<>();
        for (int index = 0; index < fields.length; index++) {
            boolean untyped = fields[index].dataType().equals(DataTypes.NullType);
            if (!untyped) {
                written.add(col(places[index]));
            }
            read.add((untyped ? lit(null) : col(places[index])).as(fields[index].name()));
        }
        Dataset<Row> stored = rows.toDF(places).select(Scala.seq(written));
        stored.write().options(options(stored.schema())).parquet(folder.toString());
        List<BlockMetaData> blocks = blocks(folder);
        if (numbered) {
            read.add(0, number(blocks).as(Scratch.ROW));
        }
        return new Runner.Held(
                reader().schema(stored.schema())
                        .parquet(folder.toString())
                        .select(Scala.seq(read))
                        .queryExecution()
                        .analyzed(),
                blocks.stream().mapToLong(BlockMetaData::getRowCount).sum(),
                folder);
    }

    /** No one searches these files by a text's range, so they are written without. */
    private static Map<String, String> options(StructType schema) {
        Map<String, String> options = new HashMap<>(
                Map.of("parquet.size.statistics.enabled", "false", "parquet.page.write-checksum.enabled", "false"));
        Stream.of(schema.fields())
                .filter(field -> field.dataType() instanceof StringType)
                .forEach(field -> options.put("parquet.column.statistics.enabled#" + field.name(), "false"));
        return options;
    }

    /** Reads paths as they are spelt, and not as globs. */
    org.apache.spark.sql.classic.DataFrameReader reader() {
        return session.read().option("__globPaths__", "false");
    }

    private List<BlockMetaData> blocks(Path folder) {
        return lake.children(folder).parallelStream()
                .filter(file -> file.getName().endsWith(".parquet"))
                .flatMap(file -> lake.onFiles(files -> {
                    try (ParquetFileReader reader =
                            ParquetFileReader.open(HadoopInputFile.fromPath(file, lake.hadoop()))) {
                        return reader.getRowGroups().stream();
                    }
                }))
                .filter(block -> block.getRowCount() > 0)
                .toList();
    }

    private static org.apache.spark.sql.Column number(List<BlockMetaData> blocks) {
        NavigableMap<Integer, Long> sizes = new TreeMap<>(Map.of(0, 0L));
        for (BlockMetaData block : blocks) {
            long id = (Long) block.getColumns().get(0).getStatistics().genericGetMin();
            sizes.merge((int) (id >> PLACE_BITS), block.getRowCount(), Long::sum);
        }
        long[] shifts = new long[sizes.lastKey() + 1];
        long before = 0;
        for (int partition = 0; partition < shifts.length; partition++) {
            shifts[partition] = 1 + before - ((long) partition << PLACE_BITS);
            before += sizes.getOrDefault(partition, 0L);
        }
        return col(ID).plus(element_at(
                lit(shifts), shiftright(col(ID), PLACE_BITS).cast("int").plus(1)));
    }

    /** Writes rows that the driver has, in their order. */
    Runner.Held write(List<Column> columns, Iterator<InternalRow> rows) {
        Path folder = newFolder();
        String[] places = places(columns.size());
        List<Column> placed = IntStream.range(0, places.length)
                .mapToObj(index -> new Column(places[index], columns.get(index).type()))
                .toList();
        long written =
                Records.write(HadoopOutputFile.fromPath(new Path(folder, "rows.parquet"), lake.hadoop()), placed, rows);
        StructType schema = Types.relation(Records.stored(placed), List.of()).schema();
        return new Runner.Held(
                Nodes.shaped(
                        reader().schema(schema)
                                .parquet(folder.toString())
                                .queryExecution()
                                .analyzed(),
                        columns),
                written,
                folder);
    }

    /** Where executors find a file. Temporary files are the driver's own, so they are copied for a cluster. */
    Path shared(java.nio.file.Path file) {
        Path local = new Path(file.toAbsolutePath().toUri());
        String temporary = java.nio.file.Path.of(System.getProperty("java.io.tmpdir"), "starwright-")
                .toString();
        if (session.sparkContext().isLocal() || !file.toString().startsWith(temporary)) {
            return local;
        }
        Path copy = new Path(newFolder(), local.getName());
        return lake.onFiles(files -> {
            files.copyFromLocalFile(local, copy);
            return copy;
        });
    }

    boolean isSmall(Runner.Held rows, int smallRows) {
        return rows.rows() == 0
                || (rows.rows() <= smallRows
                        && lake.onFiles(files ->
                                        files.getContentSummary(rows.folder()).getLength())
                                <= (long) smallRows * BYTES_PER_SMALL_ROW);
    }

    void release(Runner.Held rows) {
        if (rows.folder() != null) {
            lake.delete(rows.folder());
        }
    }

    void releaseAll() {
        if (count > 0) {
            lake.delete(root);
        }
    }
}
