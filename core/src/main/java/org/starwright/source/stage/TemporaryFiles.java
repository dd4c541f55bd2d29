package org.starwright.source.stage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Files that only their owner can read, and that are gone when this closes. */
public final class TemporaryFiles implements AutoCloseable {
    private final Set<Path> files = new HashSet<>();

    Path create() throws IOException {
        Path file = Files.createTempFile("starwright-", ".csv");
        file.toFile().deleteOnExit();
        files.add(file);
        return file;
    }

    void delete(Path file) {
        if (file.toFile().delete()) {
            files.remove(file);
        }
    }

    @Override
    public void close() {
        List.copyOf(files).forEach(this::delete);
    }
}
