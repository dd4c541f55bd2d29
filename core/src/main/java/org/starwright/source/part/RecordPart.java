package org.starwright.source.part;

import java.util.Optional;
import org.starwright.source.Part;

/** A part whose rows are read in Java, as text. Every reading gives the same rows. */
public interface RecordPart extends Part {
    /** Starts a reading. Empty rows are left out. */
    Records open();

    /** Whether it has stretches besides the whole. */
    default boolean isDivisible() {
        return false;
    }

    /** Starts a reading of a stretch. */
    default Records open(Stretch stretch) {
        return open();
    }

    /** The size by which work is shared out; 0 for a part that is not worth a thread. */
    default long bytes() {
        return 0;
    }

    /** What the source itself says about a column's values. It is whole once all rows have been read. */
    default Traits traits(int column) {
        return Traits.NONE;
    }

    /** The file as the engine can read it in place of {@link #open()}, if it has no flaw. */
    default Optional<FlawlessFile> flawless() {
        return Optional.empty();
    }
}
