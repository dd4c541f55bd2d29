package org.starwright.source.text;

import java.util.Set;
import org.starwright.engine.Engine;
import org.starwright.source.Part;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;

/** JSON and JSON Lines. Each object is a row, and the columns are the keys of all of them. */
public final class JsonFormat implements FileFormat {
    @Override
    public Set<String> extensions() {
        return Set.of("json", "jsonl", "ndjson");
    }

    @Override
    public Part open(FileRequest request, Engine engine) {
        return JsonPart.of(request);
    }
}
