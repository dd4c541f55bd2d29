package org.starwright.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.starwright.sql.Column;

/** Spells the queries that read files. A path always means that one file, whatever characters it holds. */
public interface FileScans {
    /** The column that holds the index, from 0, of a row's file. */
    String FILE = "_file_index";

    /** How the names of this process's spool files begin. */
    String SPOOL_PREFIX =
            "spool-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";

    /** A Parquet file's columns. A failure leaves the open transaction alone. */
    List<Column> parquetColumns(Path file);

    /** A SELECT of those columns, nested values as JSON text, and then {@link #FILE}, in order of file and place. */
    String parquet(List<Path> files, List<Column> columns);

    /** Who is to read that many bytes of files. */
    default Workers workers(long bytes) {
        return Threads.reading(bytes);
    }

    /** Where to leave files that any of the workers can read, if a temporary file will not do. */
    default Optional<Cluster.Depot> sharedDepot() {
        return Optional.empty();
    }

    /** How to read flawless delimited files where they are, if the SQL is to name them and not a spool. */
    default Optional<TextScans> textInPlace() {
        return Optional.empty();
    }

    /** Whether a spool should have numbers in place of the texts that are known beforehand, and digests of its rows. */
    default boolean prefersNumbers() {
        return false;
    }

    /** Where spools are written. It is made when needed, and removed when empty. */
    default Path spoolFolder() {
        return Path.of(
                System.getProperty("java.io.tmpdir"),
                "starwright-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /**
     * A SELECT of a spool's columns and {@link Scratch#ROW}, if the engine reads that about as quickly as a table. It must
     * take the row groups in the footer's order, since several threads write them.
     */
    default Optional<String> numberedSpool(Path file) {
        return Optional.empty();
    }
}
