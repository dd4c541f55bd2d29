package org.starwright.engine;

import java.nio.file.Path;

/** The files that the engine writes by itself. */
public interface FileWrites {
    /** The kinds of file. */
    enum Kind {
        COMMA_SEPARATED,
        TAB_SEPARATED,
        PARQUET,
        JSON_ARRAY,
        JSON_LINES
    }

    /** The statement that writes a query's rows, in their order and in bounded memory, straight to this path. */
    String copy(String query, String path, Kind kind, boolean gzipped);

    /**
     * Puts a fresh copy of the warehouse in its file's place, so that nothing that was deleted or overwritten is left in
     * its bytes. No other process gets in between. A failure leaves the old file. The engine may only be closed afterwards.
     */
    void renew(Path warehouse);
}
