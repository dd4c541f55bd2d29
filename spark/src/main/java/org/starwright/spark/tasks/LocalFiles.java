package org.starwright.spark.tasks;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Hadoop's file system for local and mounted folders, with a rename that never overwrites: that is what lets only one of
 * two commits win. It also writes no checksum files, and starts no {@code chmod} process for each file.
 */
public final class LocalFiles extends LocalFileSystem {
    /** The Hadoop settings that put it in place of the usual one. */
    public static final Map<String, String> SETTINGS =
            Map.of("fs.file.impl", LocalFiles.class.getName(), "fs.file.impl.disable.cache", "true");

    public LocalFiles() {
        super(new Raw());
    }

    @Override
    public void initialize(URI name, Configuration hadoop) throws IOException {
        super.initialize(name, hadoop);
        setWriteChecksum(false);
        setVerifyChecksum(false);
    }

    private static final class Raw extends RawLocalFileSystem {
        @Override
        public void setPermission(Path path, FsPermission permission) {
            // Files keep what the user's umask gives them.
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            if (!from.getName().endsWith(".metadata.json")) {
                return super.rename(from, to);
            }
            try {
                Files.createLink(pathToFile(to).toPath(), pathToFile(from).toPath());
            } catch (FileAlreadyExistsException taken) {
                return false;
            }
            Files.delete(pathToFile(from).toPath());
            return true;
        }
    }
}
