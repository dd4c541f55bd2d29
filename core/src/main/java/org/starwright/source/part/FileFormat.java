package org.starwright.source.part;

import java.io.IOException;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.source.Part;

/** A kind of file. Other modules add theirs through {@link java.util.ServiceLoader}. */
public interface FileFormat {
    /** In lower case and without the dot. */
    Set<String> extensions();

    /** Reads the head of a file that is not empty, and gives a {@link RecordPart} or an {@link EnginePart}. */
    Part open(FileRequest request, Engine engine) throws IOException;
}
