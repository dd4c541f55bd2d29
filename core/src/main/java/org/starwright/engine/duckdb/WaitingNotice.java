package org.starwright.engine.duckdb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;

/**
 * A file beside the warehouse, by which a command that finds it locked asks the holder to let go. It counts only while it
 * is renewed, so one that a killed command leaves behind holds up nobody.
 */
public final class WaitingNotice implements AutoCloseable {
    private static final Duration VALID_FOR = Duration.ofSeconds(3);

    private final Path file;
    private boolean posted;

    public WaitingNotice(Path warehouse) {
        this.file = Path.of(warehouse + ".wanted");
    }

    public boolean isPosted() {
        long renewed = file.toFile().lastModified();
        return Math.abs(System.currentTimeMillis() - renewed) < VALID_FOR.toMillis();
    }

    /** The holder's word that it is letting go, which keeps the command waiting for longer than it otherwise would. */
    public void answer() {
        try {
            // Answering once for each renewal keeps a dead command's notice from being renewed by the answers.
            if (Files.size(file) == 0) {
                Files.write(file, new byte[1], StandardOpenOption.WRITE);
            }
        } catch (IOException withdrawn) {
            // No one is waiting, or the command waits its usual time.
        }
    }

    boolean isAnswered() {
        return posted && file.toFile().length() > 0;
    }

    void post() {
        try {
            Files.write(file, new byte[0]);
            posted = true;
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } catch (IOException unwritable) {
            // The command still gets the warehouse when it is next free.
        }
    }

    @Override
    public void close() {
        try {
            if (posted) {
                Files.deleteIfExists(file);
            }
        } catch (IOException stays) {
            // It soon ceases to count.
        }
    }
}
