package org.starwright.source.part;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.source.Part;

/** A kind of file. Other modules add theirs through {@link java.util.ServiceLoader}. */
public interface FileFormat {
    /** In lower case and without the dot. */
    Set<String> extensions();

    /** Reads the head of a file that is not empty, and gives a {@link RecordPart} or an {@link EnginePart}. */
    Part open(FileRequest request, Engine engine) throws IOException;

    /** Opens several files. A format that must read all of each has the engine's workers do that. */
    default List<Part> openAll(List<FileRequest> requests, Engine engine) {
        List<Part> parts = new ArrayList<>();
        for (FileRequest request : requests) {
            try {
                parts.add(open(request, engine));
            } catch (IOException e) {
                throw request.unreadable(e);
            }
        }
        return parts;
    }
}
