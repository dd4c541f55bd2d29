package org.starwright.source.spool;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.starwright.engine.Cluster;
import org.starwright.engine.FileScans;
import org.starwright.error.StarwrightException;

/** Files that only their owner can read, and that are gone when this closes, as is their folder if it is then empty. */
public final class TemporaryFiles implements Cluster.Depot, AutoCloseable {
    private static final AtomicLong COUNT = new AtomicLong();

    private final Path folder;
    private final Set<Path> files = new HashSet<>();

    public TemporaryFiles(Path folder) {
        this.folder = folder;
    }

    Path create() throws IOException {
        Path file = Files.createDirectories(folder, only("rwx------"))
                .resolve(FileScans.SPOOL_PREFIX + COUNT.incrementAndGet() + ".parquet");
        files.add(Files.createFile(file, only("rw-------")));
        return file;
    }

    @Override
    public Cluster.Deposit keep(Cluster.Writer writer) {
        try {
            Path file = create();
            long rows = writer.write(file);
            return new Cluster.Deposit(file.toUri(), Files.size(file), rows);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    @Override
    public InputStream open(Cluster.Deposit file, long from) throws IOException {
        return Channels.newInputStream(
                Files.newByteChannel(Path.of(file.location())).position(from));
    }

    private FileAttribute<?>[] only(String permissions) {
        return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    StarwrightException unwritable(IOException cause) {
        return StarwrightException.system(
                "A temporary file cannot be written: " + cause.getMessage(),
                "Make room on the disk of %s, for about the size of the files that are read. Nothing was changed."
                        .formatted(folder),
                cause);
    }

    public void delete(Path file) {
        if (file.toFile().delete()) {
            files.remove(file);
        }
    }

    @Override
    public void close() {
        List.copyOf(files).forEach(this::delete);
        folder.toFile().delete();
    }
}
