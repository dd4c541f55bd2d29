package org.starwright.source.part;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.starwright.source.Part;

/** A part whose rows are read in Java, as text. Every reading gives the same rows. */
public interface RecordPart extends Part {
    /** Starts a reading. Empty rows are left out. */
    Records open();

    /** Some of a part's rows, which one thread can read while another reads others. */
    record Stretch(long bytes, Supplier<Records> rows) {}

    /** Raised by a stretch that cannot be sure of its rows, or cannot place a fault. The part must then be read whole. */
    final class Inseparable extends RuntimeException {}

    /** The size by which work is shared out; 0 for a part that is not worth a thread. */
    default long bytes() {
        return 0;
    }

    default Stretch whole() {
        return new Stretch(bytes(), this::open);
    }

    /** All its rows in order, in stretches that start near these ascending places, if it can be cut. */
    default List<Stretch> cutNear(long[] places) {
        return List.of(whole());
    }

    /** What the source itself says about a column's values. It is whole once all rows have been read. */
    default Traits traits(int column) {
        return Traits.NONE;
    }

    /** The file as the engine can read it in place of {@link #open()}, if it is large and without a flaw. */
    default Optional<FlawlessFile> flawless() {
        return Optional.empty();
    }

    /** Whether its rows were rejected once, so that they settle nothing for other rows and never stop a load. */
    default boolean isRecalled() {
        return false;
    }
}
