package org.starwright.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.starwright.sql.Column;

/** Workers on other machines. They share no temporary file, so each leaves its rows in a Parquet file of its own. */
public interface Cluster extends Workers {
    /** A file of rows, where the engine finds it. */
    record Deposit(URI location, long bytes, long rows) implements Serializable {}

    /** Takes files from tasks. */
    interface Depot extends Serializable {
        /** Has the writer fill an empty file on the task's machine, and keeps that. */
        Deposit keep(Writer writer) throws IOException;

        /** Reads a file that it has kept, from that byte on. */
        InputStream open(Deposit file, long from) throws IOException;
    }

    /** Writes a file, and returns the number of its rows. */
    interface Writer {
        long write(Path file) throws IOException;
    }

    /** A new depot, which lasts until it is cleared or the engine closes. */
    Depot depot();

    void clear(Depot depot);

    /** A SELECT of these columns of the files, and of {@link Scratch#ROW} in order of file and place. */
    String numbered(List<Deposit> files, List<Column> columns);
}
