package org.starwright.spark;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileWrites;
import org.starwright.engine.Row;
import org.starwright.engine.Workers;
import org.starwright.spark.files.ParquetParts;
import org.starwright.spark.files.PartedFormat;
import org.starwright.spark.files.Parts;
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
    private interface Finish<T> {
        T of(Parts parts) throws IOException;
    }

    private interface OwnRows<T> {
        T of(Cluster.Writer writer) throws IOException;
    }

    @Override
    public long write(String query, Path file, Form form) {
        return copying(query, form, writer -> writer.write(file), parts -> {
            join(parts, file.toAbsolutePath());
            return parts.rows();
        });
    }

    @Override
    public Cluster.Deposit keep(String query, Cluster.Depot depot, Form form) {
        return copying(query, form, depot::keep, parts -> {
            Workers.Task<Cluster.Deposit> joining = () -> parts.joinIn(depot);
            return sessions.run(List.of(joining), 1).get(0);
        });
    }

    private <T> T copying(String query, Form form, OwnRows<T> own, Finish<T> finish) {
        return calls.call("COPY " + query, () -> {
            LogicalPlan plan = relations.readable(query);
            Optional<List<InternalRow>> few = runner.small(plan);
            if (few.isEmpty()) {
                WorkFolder folder = spills.newFolder();
                try {
                    Parts parts = parts(plan, form, folder);
                    if (parts.rows() > 0) {
                        return finish.of(parts);
                    }
                } finally {
                    spills.release(folder);
                }
            }
            List<DataType> types = Types.ofEach(plan);
            Iterator<Row> rows = few.orElse(List.of()).stream()
                    .map(row -> Types.read(row, types))
                    .iterator();
            return own.of(file -> embedded.write(rows, Types.columns(plan), file, form));
        });
    }

    private Parts parts(LogicalPlan plan, Form form, WorkFolder folder) {
        List<Column> columns = Types.columns(plan);
        LogicalPlan typed = runner.fitted(plan, columns);
        PartedFormat format = form.kind() == Kind.PARQUET || form.kind() == Kind.DENSE_PARQUET
                ? new ParquetParts(typed.schema().asNullable(), form)
                : new TextParts(columns, form);
        Parcel<PartedFormat> sent = new Parcel<>(format);
        return new Parts(
                format,
                folder,
                runner.eachPartition(
                        typed,
                        rows -> rows.hasNext()
                                ? List.of(folder.keep(part -> sent.open().write(rows, part)))
                                        .iterator()
                                : Collections.emptyIterator()));
    }

    /** The driver does it itself if the executor does not have the file, as when its folder is not mounted there. */
    private void join(Parts parts, Path file) throws IOException {
        Files.write(file, new byte[0]);
        Workers.Task<Long> joining = () -> parts.joinIfWritable(file);
        long written = sessions.run(List.of(joining), 1).get(0);
        try (FileChannel found = FileChannel.open(file)) {
            if (found.size() != written) {
                parts.join(file);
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
