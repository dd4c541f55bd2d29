package org.starwright.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.starwright.error.StarwrightException;

/** A Parquet file that lasts for one piece of work, in a folder that only this user can read. */
public final class TransitFile {
    private TransitFile() {}

    public static void use(IOConsumer<Path> work) {
        apply(file -> {
            work.accept(file);
            return true;
        });
    }

    public static <T> T apply(IOFunction<Path, T> work) {
        try {
            Path folder = Files.createTempDirectory("starwright-");
            try {
                return work.apply(folder.resolve("rows.parquet"));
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
