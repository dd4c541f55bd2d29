package org.starwright.spark.tasks;

import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;

/** Builds writers of Spark's rows to a local Parquet file. */
public final class ParquetWriters extends ParquetWriter.Builder<InternalRow, ParquetWriters> {
    private static final long ROW_GROUP_BYTES = 32 << 20;

    /** Spark's writer wants these from the job. */
    private static final Map<String, String> SETTINGS = Map.of(
            "spark.sql.parquet.writeLegacyFormat", "false",
            "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
            "spark.sql.parquet.fieldId.write.enabled", "false",
            "spark.sql.parquet.variant.annotateLogicalType.enabled", "false");

    private ParquetWriters(Path file) {
        super(new LocalOutputFile(file));
    }

    public static ParquetWriters of(Path file, StructType schema) {
        Configuration settings = new Configuration(false);
        SETTINGS.forEach(settings::set);
        ParquetWriteSupport.setSchema(schema, settings);
        return new ParquetWriters(file)
                .withConf(settings)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withRowGroupSize(ROW_GROUP_BYTES);
    }

    @Override
    protected ParquetWriters self() {
        return this;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract all the same.
    protected WriteSupport<InternalRow> getWriteSupport(Configuration settings) {
        return new ParquetWriteSupport();
    }
}
