package org.starwright.row;

import org.starwright.source.Part;
import org.starwright.state.LoadedFile;

/**
 * A part of the source that a load reads.
 *
 * @param file what will be remembered of it
 * @param load the load number that its rows rank by
 */
public record Portion(Part part, LoadedFile file, long load, Reading reading) {
    /** Why it is read. */
    public enum Reading {
        /** Its content is new. */
        NEW,
        /** Its content was loaded before. */
        AGAIN,
        /** It has new rows after those that {@code file} counts. */
        GROWN,
        /** It was appended before, and its new content takes the place of the old. */
        REWRITTEN,
        /** It stands for rejected rows that are tried again. */
        RETRIED
    }

    public String baseName() {
        return part.label().substring(part.label().lastIndexOf('/') + 1);
    }
}
