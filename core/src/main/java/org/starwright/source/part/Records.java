package org.starwright.source.part;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/** A cursor over a part's rows. A fault of the whole source raises a {@link org.starwright.error.StarwrightException}. */
public interface Records extends ByteCells, AutoCloseable {
    /** Moves to the next row, if there is one. */
    boolean next();

    /** Adds at most that many of the next rows to the block where that is quick, and counts them. The current row is lost. */
    default int takePlain(Block block, long most) {
        return 0;
    }

    /** The same for rows that are not wanted. They all have cells. */
    default long skip(long most) {
        return 0;
    }

    Position position();

    /** Why the row could not be parsed, and the mend; null for a row that has cells. */
    @Nullable
    String problem();

    /** Why a row that has cells may not be what its author meant, and the mend; usually null. */
    default @Nullable String doubt() {
        return null;
    }

    /** The untrimmed value of a column, counted from 0; null or empty if it has none. */
    @Nullable
    String cell(int column);

    /** The whole row, for people to read. */
    String text();

    /** What a reading of a divisible part has covered, once its rows have ended. */
    default Stretch.Extent extent() {
        return Stretch.Extent.NONE;
    }

    /** A source that holds bytes saves decoding them. */
    @Override
    default void copyCell(int column, Bytes sink) {
        byte[] bytes = Objects.requireNonNullElse(cell(column), "").getBytes(StandardCharsets.UTF_8);
        sink.accept(bytes, 0, bytes.length);
    }

    @Override
    void close();

    /** Takes a range of bytes, which is valid only during the call. */
    interface Bytes {
        void accept(byte[] bytes, int from, int to);
    }
}
