package org.starwright.spark;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileWrites;
import org.starwright.spark.files.Joining;
import org.starwright.spark.files.ParquetParts;
import org.starwright.spark.files.PartedFormat;
import org.starwright.spark.files.TextParts;
import org.starwright.spark.iceberg.Tables;
import org.starwright.spark.plan.Types;
import org.starwright.spark.tasks.Parcel;
import org.starwright.spark.tasks.WorkFolder;
import org.starwright.sql.Column;

/** Writes a file in parts, one for each partition, which a last task then joins. The driver writes only its own rows. */
record SparkFileWrites(
        Sessions sessions,
        Calls calls,
        Runner runner,
        Relations relations,
        Spills spills,
        Tables tables,
        Embedded embedded)
        implements FileWrites {
    @Override
    public long write(String query, Path file, Form form) {
        return calls.call("COPY " + query, () -> {
            LogicalPlan plan = relations.readable(query);
            List<Column> columns = Types.columns(plan);
            List<DataType> types = Types.ofEach(plan);
            Optional<List<InternalRow>> few = runner.small(plan);
            long rows = few.isPresent() ? 0 : inParts(plan, file.toAbsolutePath(), form);
            return rows > 0
                    ? rows
                    : embedded.write(
                            few.orElse(List.of()).stream()
                                    .map(row -> Types.read(row, types))
                                    .iterator(),
                            columns,
                            file,
                            form);
        });
    }

    /** Without rows it writes nothing. */
    private long inParts(LogicalPlan plan, Path file, Form form) throws IOException {
        List<Column> columns = Types.columns(plan);
        LogicalPlan typed = runner.fitted(plan, columns);
        PartedFormat format = form.kind() == Kind.PARQUET || form.kind() == Kind.DENSE_PARQUET
                ? new ParquetParts(typed.schema().asNullable(), form)
                : new TextParts(columns, form);
        WorkFolder folder = spills.newFolder();
        try {
            Parcel<PartedFormat> sent = new Parcel<>(format);
            List<Cluster.Deposit> parts = runner.eachPartition(
                    typed,
                    rows -> rows.hasNext()
                            ? List.of(folder.keep(part -> sent.open().write(rows, part)))
                                    .iterator()
                            : Collections.emptyIterator());
            if (!parts.isEmpty()) {
                join(new Joining(format, folder, parts, file));
            }
            return parts.stream().mapToLong(Cluster.Deposit::rows).sum();
        } finally {
            spills.release(folder);
        }
    }

    /** The driver does it itself if the executor does not have the file, as when its folder is not mounted there. */
    private void join(Joining joining) throws IOException {
        Files.write(joining.file(), new byte[0]);
        long written = sessions.run(List.of(joining), 1).get(0);
        try (FileChannel found = FileChannel.open(joining.file())) {
            if (found.size() != written) {
                joining.write();
            }
        }
    }

    @Override
    public String copy(String query, String path, Form form) {
        return embedded.get().writes().copy(query, path, form);
    }

    @Override
    public void renew(Path warehouse) {
        calls.run("-- expire snapshots", tables::forgetPast);
    }
}
