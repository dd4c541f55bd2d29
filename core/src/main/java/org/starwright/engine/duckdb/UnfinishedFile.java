package org.starwright.engine.duckdb;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * What a crash or a full disk leaves of a warehouse whose headers were still being written. It holds no data, and DuckDB
 * would refuse it for ever.
 */
final class UnfinishedFile {
    private static final int HEADERS_BYTES = 3 * 4096;
    private static final int MARK_OFFSET = 8;

    /** A process that has just made the file has locked it by then. */
    private static final Duration SETTLING = Duration.ofMillis(500);

    private UnfinishedFile() {}

    static boolean is(Path file) {
        try {
            // Only so short a file is read, since closing it drops this process's lock on it.
            return Files.isRegularFile(file)
                    && (Files.size(file) == 0
                            || (Files.size(file) < HEADERS_BYTES
                                    && Files.readString(file, StandardCharsets.ISO_8859_1)
                                            .startsWith("DUCK", MARK_OFFSET)));
        } catch (IOException goneOrUnreadable) {
            return false;
        }
    }

    /** Removes the file if it is one, unless another process is still at it. */
    static void remove(Path file) throws IOException {
        if (!is(file)) {
            return;
        }
        Path real = file.toRealPath();
        try (FileChannel channel = FileChannel.open(real, StandardOpenOption.WRITE)) {
            long changed = real.toFile().lastModified();
            LockSupport.parkNanos(SETTLING.toNanos());
            if (channel.tryLock() != null
                    && channel.size() < HEADERS_BYTES
                    && real.toFile().lastModified() == changed) {
                Files.delete(real);
            }
        } catch (NoSuchFileException removedByAnother) {
            // So much the better.
        }
    }
}
