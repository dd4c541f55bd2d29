package org.starwright.spark.files;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.starwright.engine.Cluster;
import org.starwright.spark.tasks.WorkFolder;

/** The parts of one file, in order. */
public record Parts(PartedFormat format, WorkFolder folder, List<Cluster.Deposit> files) {
    private static final int BUFFER_BYTES = 1 << 20;

    public long rows() {
        return files.stream().mapToLong(Cluster.Deposit::rows).sum();
    }

    /** Fills an empty file. It neither makes nor cuts that, so attempts that overlap do no harm. */
    public void join(Path file) throws IOException {
        try (OutputStream bytes =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), BUFFER_BYTES)) {
            format.join(folder, files, bytes);
        }
    }

    /** Returns the file's size, or -1 if this machine cannot write it. */
    public long joinIfWritable(Path file) {
        if (!Files.isWritable(file)) {
            return -1;
        }
        try {
            join(file);
            return Files.size(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Cluster.Deposit joinIn(Cluster.Depot depot) {
        try {
            return depot.keep(file -> {
                join(file);
                return rows();
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
