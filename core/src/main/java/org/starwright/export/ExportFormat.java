package org.starwright.export;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.starwright.engine.Row;
import org.starwright.model.Export;
import org.starwright.sql.Column;

/** A kind of file that is written row by row. Other modules add theirs through {@link java.util.ServiceLoader}. */
public interface ExportFormat {
    Export.Format format();

    /**
     * Starts a file that does not exist yet.
     *
     * @param name the object's name
     * @param zone the zone of the timestamps
     */
    Writer open(Path file, String name, List<Column> columns, ZoneId zone) throws IOException;

    /** Writes one file in bounded memory. */
    interface Writer extends AutoCloseable {
        /** Takes a row, or throws {@link UnfitValue}. */
        void write(Row row) throws IOException;

        /** Completes the file, even if it has no rows. */
        void finish() throws IOException;

        @Override
        void close() throws IOException;
    }
}
