package org.starwright.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;

/**
 * A file's next content, written beside it and renamed over it, so that readers find the old file or the new one whole.
 * The draft is hidden, and always has the same name, so that one left by a crash is taken away by the next.
 */
public final class Replacement implements AutoCloseable {
    private final Path file;
    private final Path draft;

    public Replacement(Path path) throws IOException {
        this.file = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        if (Files.isDirectory(file)) {
            throw new IOException("a folder has its name");
        }
        this.draft = file.resolveSibling("." + file.getFileName() + ".starwright-draft");
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.deleteIfExists(draft);
    }

    /** Where to write. Nothing is there yet. */
    public Path draft() {
        return draft;
    }

    /** Opens the draft to no more people than the file is. */
    public void inheritPermissions() throws IOException {
        if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
    }

    public void commit() throws IOException {
        inheritPermissions();
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(draft);
    }
}
