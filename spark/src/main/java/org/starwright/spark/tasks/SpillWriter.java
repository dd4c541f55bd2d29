package org.starwright.spark.tasks;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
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

    /** A file, and its rows if they are few. */
    public record Spill(Cluster.Deposit file, @Nullable List<InternalRow> rows) implements Serializable {}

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
        return ParquetWriters.of(file, schema)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withStatisticsEnabled(false)
                .withSizeStatisticsEnabled(false)
                .withPageWriteChecksumEnabled(false)
                .build();
    }
}
