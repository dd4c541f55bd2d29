package org.starwright.target;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.starwright.error.StarwrightException;

/** A file that lasts for one piece of work, in a folder that only this user can read. */
final class TransitFile {
    interface Work {
        void on(Path file) throws IOException;
    }

    private TransitFile() {}

    static void use(Work work) {
        try {
            Path folder = Files.createTempDirectory("starwright-");
            try {
                work.on(folder.resolve("rows.parquet"));
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        } catch (IOException | UncheckedIOException e) {
            throw StarwrightException.system(
                    "A temporary file cannot be written or read: " + e.getMessage(),
                    "Free some space in " + System.getProperty("java.io.tmpdir") + ".",
                    e);
        }
    }
}
