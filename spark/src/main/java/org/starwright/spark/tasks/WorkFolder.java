package org.starwright.spark.tasks;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.starwright.engine.Cluster;

/** A folder beside the warehouse in which tasks leave files. Each file has a new name, so a task may run twice. */
public record WorkFolder(URI place, Broadcast<SerializableConfiguration> hadoop) implements Cluster.Depot {
    public Path path() {
        return new Path(place);
    }

    /** Whether this machine has the files as its own. */
    private boolean isMounted() {
        return "file".equals(place.getScheme());
    }

    @Override
    public Cluster.Deposit keep(Cluster.Writer writer) throws IOException {
        String name = UUID.randomUUID() + ".parquet";
        Path kept = new Path(path(), name);
        java.nio.file.Path local = isMounted()
                ? Files.createFile(
                        Files.createDirectories(java.nio.file.Path.of(place)).resolve(name))
                : Files.createTempFile("starwright-", ".parquet");
        try {
            long rows = writer.write(local);
            Cluster.Deposit deposit = new Cluster.Deposit(kept.toUri(), Files.size(local), rows);
            if (!isMounted()) {
                kept.getFileSystem(hadoop.value().value()).copyFromLocalFile(new Path(local.toUri()), kept);
            }
            return deposit;
        } finally {
            if (!isMounted()) {
                Files.deleteIfExists(local);
            }
        }
    }

    @Override
    public InputStream open(Cluster.Deposit file, long from) throws IOException {
        Path kept = new Path(file.location());
        FSDataInputStream bytes = kept.getFileSystem(hadoop.value().value()).open(kept);
        bytes.seek(from);
        return bytes;
    }
}
