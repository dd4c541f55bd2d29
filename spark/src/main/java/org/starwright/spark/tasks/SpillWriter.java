package org.starwright.spark.tasks;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Cluster;

/**
 * Writes a partition's rows to a Parquet file.
 *
 * @param fewRows a partition with no more than these gives them back too, which may spare a job to fetch them
 */
public record SpillWriter(WorkFolder folder, StructType schema, int fewRows) implements Serializable {
    /** Rows that are larger than this on average are never few. */
    public static final int BYTES_PER_ROW = 200;

    private static final long ROW_GROUP_BYTES = 32 << 20;

    /** Spark's writer wants these from the job. */
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.parquet.writeLegacyFormat", "false",
            "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
            "spark.sql.parquet.fieldId.write.enabled", "false",
            "spark.sql.parquet.variant.annotateLogicalType.enabled", "false");

    /** A file, and its rows if they are few. */
    public record Spill(Cluster.Deposit file, @Nullable List<InternalRow> rows) implements Serializable {}

    private static final class Builder extends ParquetWriter.Builder<InternalRow, Builder> {
        Builder(Path file) {
            super(new LocalOutputFile(file));
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract all the same.
        protected WriteSupport<InternalRow> getWriteSupport(Configuration settings) {
            return new ParquetWriteSupport();
        }
    }

    /** No rows make no file. */
    public List<Spill> write(Iterator<InternalRow> rows) throws IOException {
        if (!rows.hasNext()) {
            return List.of();
        }
        List<InternalRow> first = new ArrayList<>();
        Cluster.Deposit file = folder.keep(path -> {
            long count = 0;
            long room = (long) fewRows * BYTES_PER_ROW;
            try (ParquetWriter<InternalRow> writer = open(path)) {
                while (rows.hasNext()) {
                    InternalRow row = rows.next();
                    writer.write(row);
                    if (++count <= fewRows && room > 0) {
                        first.add(row.copy());
                        room -= row instanceof UnsafeRow packed ? packed.getSizeInBytes() : 0;
                    }
                }
            }
            return count;
        });
        return List.of(new Spill(file, first.size() == file.rows() ? first : null));
    }

    /** No one searches these files by their statistics, so they have none. */
    private ParquetWriter<InternalRow> open(Path file) throws IOException {
        Configuration settings = new Configuration(false);
        SETTINGS.forEach(settings::set);
        ParquetWriteSupport.setSchema(schema, settings);
        return new Builder(file)
                .withConf(settings)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupSize(ROW_GROUP_BYTES)
                .withStatisticsEnabled(false)
                .withSizeStatisticsEnabled(false)
                .withPageWriteChecksumEnabled(false)
                .build();
    }
}
