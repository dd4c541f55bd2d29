package org.starwright.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reference data: a master list of codes, and how source systems spell them. */
public record Dictionary(
        Header header, Rows master, @Nullable Rows translation, Set<Ignored> ignore) implements ModelObject {
    /** What matching disregards. */
    public enum Ignored {
        CASE,
        SPACES,
        ACCENTS,
        PUNCTUATION
    }
}
