package org.starwright.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.VariantExtraction;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetScan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.starwright.engine.Cluster;
import org.starwright.spark.plan.Scala;
import scala.Option;

/**
 * Parquet files as a table whose partitions follow the order of the rows. Spark's own reader lists the files again, and
 * takes them in the order of their sizes.
 */
final class ParquetRows implements SupportsRead {
    private static final String PLACE = ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME();
    private static final String FILE = "_file_index_of_the_row";
    private static final String FIRST = "_first_row_of_the_file";
    private static final long LEAST_SPLIT_BYTES = 1 << 20;
    private static final long MOST_SPLIT_BYTES = 128 << 20;

    private final Sessions sessions;
    private final List<Cluster.Deposit> files;
    private final StructType schema;

    /**
     * The files' rows.
     *
     * @param columns the files' own
     * @param number counts the rows from 1
     * @param file the index of a row's file
     */
    record Relation(LogicalPlan plan, List<Attribute> columns, Expression number, Attribute file) {
        LogicalPlan select(List<Alias> values) {
            return new Project(Scala.seq(values), plan);
        }
    }

    private ParquetRows(Sessions sessions, List<Cluster.Deposit> files, StructType columns) {
        this.sessions = sessions;
        this.files = files;
        this.schema = columns.asNullable()
                .add(PLACE, DataTypes.LongType)
                .add(FILE, DataTypes.LongType)
                .add(FIRST, DataTypes.LongType);
    }

    static Relation of(Sessions sessions, List<Cluster.Deposit> files, StructType columns) {
        LogicalPlan plan =
                DataSourceV2Relation.create(new ParquetRows(sessions, files, columns), Option.empty(), Option.empty());
        List<Attribute> all = Scala.list(plan.output());
        int count = columns.size();
        return new Relation(
                plan, all.subList(0, count), new Add(all.get(count + 2), all.get(count)), all.get(count + 1));
    }

    @Override
    public String name() {
        return "files";
    }

    @Override
    @SuppressWarnings("deprecation") // Its successor is made from it.
    public StructType schema() {
        return schema;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new SupportsPushDownRequiredColumns() {
            private StructType wanted = schema;

            @Override
            public void pruneColumns(StructType columns) {
                wanted = columns;
            }

            @Override
            public Scan build() {
                return new Reading(ParquetRows.this, part(wanted, false), part(wanted, true));
            }
        };
    }

    private static StructType part(StructType columns, boolean constant) {
        return new StructType(Stream.of(columns.fields())
                .filter(field -> constant == Set.of(FILE, FIRST).contains(field.name()))
                .toArray(StructField[]::new));
    }

    /** A scan of some columns that are in the files, and of some that are the same for all of a file's rows. */
    private record Reading(ParquetRows table, StructType read, StructType constants)
            implements SupportsReportStatistics, Batch, Statistics {
        @Override
        public StructType readSchema() {
            return new StructType(Stream.concat(Stream.of(read.fields()), Stream.of(constants.fields()))
                    .toArray(StructField[]::new));
        }

        @Override
        public String description() {
            return table.files.size() + " files";
        }

        @Override
        public Batch toBatch() {
            return this;
        }

        @Override
        public Statistics estimateStatistics() {
            return this;
        }

        @Override
        public OptionalLong numRows() {
            return OptionalLong.of(
                    table.files.stream().mapToLong(Cluster.Deposit::rows).sum());
        }

        /** A broadcast holds the rows unpacked, however small their files are. */
        @Override
        public OptionalLong sizeInBytes() {
            long bytesOfType = Math.max(numRows().orElseThrow(), bytes() / table.schema.defaultSize());
            return OptionalLong.of(1 + bytesOfType * Math.max(1, readSchema().defaultSize()));
        }

        private long bytes() {
            return table.files.stream().mapToLong(Cluster.Deposit::bytes).sum();
        }

        @Override
        public InputPartition[] planInputPartitions() {
            long most = Math.max(
                    LEAST_SPLIT_BYTES,
                    Math.min(
                            MOST_SPLIT_BYTES, bytes() / table.sessions.context().defaultParallelism() + 1));
            SortedMap<Long, List<PartitionedFile>> partitions = new TreeMap<>();
            long before = 0;
            long first = 1;
            for (int index = 0; index < table.files.size(); index++) {
                Cluster.Deposit file = table.files.get(index);
                long length = file.bytes() / Math.max(1, Math.round((double) file.bytes() / most)) + 1;
                for (long from = 0; from < file.bytes() && file.rows() > 0; from += length) {
                    partitions
                            .computeIfAbsent((before + from + length / 2) / most, partition -> new ArrayList<>())
                            .add(new PartitionedFile(
                                    constantsOf(index, first),
                                    SparkPath.fromUri(file.location()),
                                    from,
                                    length,
                                    new String[0],
                                    0,
                                    file.bytes(),
                                    Scala.noEntries()));
                }
                before += file.bytes();
                first += file.rows();
            }
            List<InputPartition> planned = new ArrayList<>();
            partitions
                    .values()
                    .forEach(splits ->
                            planned.add(new FilePartition(planned.size(), splits.toArray(PartitionedFile[]::new))));
            return planned.toArray(InputPartition[]::new);
        }

        private InternalRow constantsOf(long index, long first) {
            return new GenericInternalRow(Stream.of(constants.fieldNames())
                    .map(name -> name.equals(FILE) ? index : first)
                    .toArray());
        }

        @Override
        public PartitionReaderFactory createReaderFactory() {
            return new ParquetScan(
                            table.sessions.large(),
                            new Configuration(table.sessions.hadoop()),
                            null,
                            read,
                            read,
                            constants,
                            new org.apache.spark.sql.sources.Filter[0],
                            CaseInsensitiveStringMap.empty(),
                            Option.<Aggregation>empty(),
                            Scala.none(),
                            Scala.none(),
                            new VariantExtraction[0])
                    .createReaderFactory();
        }
    }
}
