package org.starwright.source.stage;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.model.ReadOptions;
import org.starwright.source.Familiarity;
import org.starwright.source.Input;
import org.starwright.source.Memory;
import org.starwright.source.Part;
import org.starwright.source.part.RecordPart;

/** What an object wants read, and what its earlier loads settled. */
public record StageRequest(
        String object,
        List<Part> parts,
        List<Input> inputs,
        ReadOptions options,
        Memory memory,
        @Nullable Familiarity familiarity) {
    /** The size of the parts that Java parses. Tests have small files read as the largest are. */
    long bytes() {
        return Boolean.getBoolean("starwright.filesAreLarge")
                ? Long.MAX_VALUE
                : parts.stream()
                        .mapToLong(part -> part instanceof RecordPart records ? records.bytes() : 0)
                        .sum();
    }
}
