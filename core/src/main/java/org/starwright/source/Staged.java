package org.starwright.source;

import java.util.List;
import java.util.function.BiConsumer;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;

/** Typed rows, read once from one or more parts. */
public interface Staged {
    /** The index of the row's part, from 0. */
    String PART = "_part";

    /** The index, from 0, of the first input whose value could not be converted and so is null here; else null. */
    String MISFIT = "_misfit";

    /** Has {@code _row} (from 1, without gaps, in order of part and place), {@link #PART}, {@link #MISFIT} and each input. */
    Scratch rows();

    /** The inputs with their settled types, in the order asked for. */
    List<Column> columns();

    /** The inputs that were staged by their lexicons. */
    default List<Numbering> numberings() {
        return List.of();
    }

    /** An input that was staged by its lexicon, and whether that had all of its values. */
    record Numbering(String input, Lexicon lexicon, boolean whole) {}

    /** How many of {@link #rows()} each part gave. */
    List<Long> partSizes();

    /** How many rows could not be parsed. They are not among {@link #rows()}. Empty rows count nowhere. */
    long unparsedCount();

    /** Streams the rows that could not be parsed, in order, each with its reason and mend. */
    void unparsed(long limit, BiConsumer<RawRow, String> sink);

    /** Finds the rows with these ascending {@code _row} numbers in their sources, in one pass over each part concerned. */
    void locate(long[] rows, BiConsumer<Long, RawRow> sink);

    /** Why that input's value in that row could not be converted, and the likely mend. */
    String explainMisfit(RawRow row, int input);

    /**
     * Warnings about rows that were read, but probably not as they were meant.
     *
     * @param filtered whether the model leaves rows out, so that a row of totals may have been seen to
     */
    default List<String> doubts(boolean filtered) {
        return List.of();
    }

    /** What to remember for the next load. */
    Memory memory();

    /** Frees the rows before their reader closes. */
    void release();
}
