package org.starwright.engine;

import java.io.IOException;
import java.nio.file.Path;

/** The files that the engine writes by itself. */
public interface FileWrites {
    /** The kinds of file. */
    enum Kind {
        COMMA_SEPARATED,
        TAB_SEPARATED,
        PARQUET,
        /** Parquet that takes longer to write, and less room. */
        DENSE_PARQUET,
        JSON_ARRAY,
        JSON_LINES
    }

    /**
     * How a file is written.
     *
     * @param marked whether its text starts with a byte order mark
     */
    record Form(Kind kind, boolean gzipped, boolean marked) {
        public static final String MARK = "\ufeff";

        public static Form of(Kind kind) {
            return new Form(kind, false, false);
        }
    }

    /** Writes a query's rows, in their order and in bounded memory, straight to the file. Returns their number. */
    long write(String query, Path file, Form form) throws IOException;

    /** The same, to a new file of the depot. */
    default Cluster.Deposit keep(String query, Cluster.Depot depot, Form form) throws IOException {
        return depot.keep(file -> write(query, file, form));
    }

    /** DuckDB's statement for the same, but for a byte order mark, as a plan shows it. */
    String copy(String query, String path, Form form);

    /**
     * Puts a fresh copy of the warehouse in its file's place, so that nothing that was deleted or overwritten is left in
     * its bytes. No other process gets in between. A failure leaves the old file. The engine may only be closed afterwards.
     */
    void renew(Path warehouse);

    default long writeParquet(String query, Path file) throws IOException {
        return write(query, file, Form.of(Kind.PARQUET));
    }
}
