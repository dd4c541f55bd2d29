package org.starwright.spark.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.starwright.engine.Cluster;
import org.starwright.spark.tasks.WorkFolder;

/** A kind of file whose parts can be written apart, and then joined without reading their rows. */
public interface PartedFormat {
    /** Writes some rows as a part, and returns their number. */
    long write(Iterator<InternalRow> rows, Path part) throws IOException;

    /** Writes the whole file. The same parts give the same bytes. */
    void join(WorkFolder folder, List<Cluster.Deposit> parts, OutputStream file) throws IOException;
}
