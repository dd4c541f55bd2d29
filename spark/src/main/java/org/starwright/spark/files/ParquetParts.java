package org.starwright.spark.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileWrites;
import org.starwright.spark.tasks.ParquetWriters;
import org.starwright.spark.tasks.WorkFolder;

/** Parquet, whose row groups are copied as they are under one footer. */
public record ParquetParts(StructType schema, FileWrites.Form form) implements PartedFormat {
    @Override
    public long write(Iterator<InternalRow> rows, Path part) throws IOException {
        CompressionCodecName codec = form.gzipped()
                ? CompressionCodecName.GZIP
                : form.kind() == FileWrites.Kind.DENSE_PARQUET
                        ? CompressionCodecName.ZSTD
                        : CompressionCodecName.SNAPPY;
        long count = 0;
        try (ParquetWriter<InternalRow> writer =
                ParquetWriters.of(part, schema).withCompressionCodec(codec).build()) {
            for (; rows.hasNext(); count++) {
                writer.write(rows.next());
            }
        }
        return count;
    }

    @Override
    public void join(WorkFolder folder, List<Cluster.Deposit> parts, OutputStream file) throws IOException {
        try (ParquetFileReader first = ParquetFileReader.open(input(folder, parts.get(0)));
                ParquetFileWriter writer = new ParquetFileWriter(
                        new Output(file),
                        first.getFileMetaData().getSchema(),
                        ParquetFileWriter.Mode.OVERWRITE,
                        ParquetWriter.DEFAULT_BLOCK_SIZE,
                        0,
                        null,
                        ParquetProperties.builder().build())) {
            writer.start();
            for (Cluster.Deposit part : parts) {
                writer.appendFile(input(folder, part));
            }
            writer.end(Map.of());
        }
    }

    private static InputFile input(WorkFolder folder, Cluster.Deposit part) throws IOException {
        return HadoopInputFile.fromPath(
                new org.apache.hadoop.fs.Path(part.location()),
                folder.hadoop().value().value());
    }

    private record Output(OutputStream bytes) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) {
            CountingOutputStream counted = new CountingOutputStream(bytes);
            return new DelegatingPositionOutputStream(counted) {
                @Override
                public long getPos() {
                    return counted.getByteCount();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
