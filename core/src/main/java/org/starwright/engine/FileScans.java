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

    /**
     * How well-formed UTF-8 files are laid out. Each has a header line, one kind of line end and no flaw.
     *
     * @param multiline whether a quoted value holds a line break
     * @param longestRecord in bytes
     */
    record Delimited(char delimiter, int fields, boolean multiline, int longestRecord) {}

    /** The name of a field, counted from 0, in {@link #delimited}. */
    static String field(int index) {
        return "field_" + index;
    }

    /** A SELECT of {@link #FILE} and each field as text, null if empty, in order of file and place. */
    String delimited(List<Path> files, Delimited layout);

    /** A Parquet file's columns. A failure leaves the open transaction alone. */
    List<Column> parquetColumns(Path file);

    /** A SELECT of those columns, nested values as JSON text, and then {@link #FILE}, in order of file and place. */
    String parquet(List<Path> files, List<Column> columns);

    /** Whether {@link #delimited} serves the engine better than having Java parse a large file and spool its rows. */
    default boolean readsTextInPlace() {
        return true;
    }

    /** Whether a spool should have numbers in place of the texts that are known beforehand. */
    default boolean prefersNumbers() {
        return false;
    }

    /** Where spools are written. It is made when needed, and removed when empty. */
    default Path spoolFolder() {
        return Path.of(
                System.getProperty("java.io.tmpdir"),
                "starwright-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }

    /** * A SELECT of a spool's columns and {@link Scratch#ROW}, if the engine reads that about as quickly as a table. It must
     * take the row groups in the footer's order, since several threads write them.
     */
    default Optional<String> numberedSpool(Path file) {
        return Optional.empty();
    }
}
