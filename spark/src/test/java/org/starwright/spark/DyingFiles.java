package org.starwright.spark;

import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.OutputFile;

/** Stops a command dead at a chosen write. Nothing that cleans up after a failure catches an error. */
public final class DyingFiles extends HadoopFileIO {
    static final AtomicInteger WRITES_LEFT = new AtomicInteger(Integer.MAX_VALUE);

    /** The end of a process. */
    static final class Death extends Error {}

    @Override
    public OutputFile newOutputFile(String path) {
        if (path.endsWith(".json") && WRITES_LEFT.decrementAndGet() < 0) {
            throw new Death();
        }
        return super.newOutputFile(path);
    }
}
