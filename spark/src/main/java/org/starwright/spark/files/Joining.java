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
import org.starwright.engine.Workers;
import org.starwright.spark.tasks.WorkFolder;

/** Joins parts in an empty file. It neither makes nor cuts that, so attempts that overlap do no harm. */
public record Joining(PartedFormat format, WorkFolder folder, List<Cluster.Deposit> parts, Path file)
        implements Workers.Task<Long> {
    private static final int BUFFER_BYTES = 1 << 20;

    /** Returns the file's size, or -1 if this machine cannot write it. */
    @Override
    public Long run() {
        try {
            return Files.isWritable(file) ? write() : -1;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long write() throws IOException {
        try (OutputStream bytes =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), BUFFER_BYTES)) {
            format.join(folder, parts, bytes);
        }
        return Files.size(file);
    }
}
