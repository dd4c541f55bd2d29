package org.starwright.source;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;

/** Typed rows, read once from one or more parts. */
public interface Staged {
    /** The index of the row's part, from 0. */
    String PART = "_part";

    /** The index, from 0, of the first input whose value could not be converted and so is null here; else null. */
    String MISFIT = "_misfit";

    /** Equal in rows whose cells are equal and were read alike. */
    String DIGEST = "_digest";

    /**
     * Has {@code _row} (from 1, in order of part and place), {@link #PART}, {@link #MISFIT} and each input. The {@link
     * #familiar()} rows are counted, and leave the only gaps.
     */
    Scratch rows();

    /** Whether the rows also have a {@link #DIGEST}. */
    boolean hasDigests();

    /**
     * The rows that were left out, since each has the digest of a stored one.
     *
     * @param repeated how many of them repeat another
     * @param others has the {@code number} of each stored row that none of them is
     */
    record Familiar(long rows, long repeated, Scratch others) {}

    Optional<Familiar> familiar();

    /** How many rows there are besides those. */
    default long unfamiliarCount() {
        return rows().rows() - familiar().map(Familiar::rows).orElse(0L);
    }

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

    /** How many rows of each part could not be parsed. They are not among {@link #rows()}. Empty rows count nowhere. */
    List<Long> unparsedSizes();

    default long unparsedCount() {
        return unparsedSizes().stream().mapToLong(Long::longValue).sum();
    }

    /** Gives the first few rows that could not be parsed, in order, each with its reason and mend. */
    void unparsed(long limit, BiConsumer<RawRow, String> sink);

    /** Finds a few rows in their sources, by their ascending {@code _row} numbers. */
    void locate(long[] rows, BiConsumer<Long, RawRow> sink);

    /** Makes a row about a source's row, wherever that is read. It may be sent as a {@link Workers.Task} may. */
    interface Quoter<T> extends Serializable {
        Row quote(T finding, @Nullable RawRow raw);
    }

    /**
     * Makes a row with these columns of each row of a relation, however many it has.
     *
     * @param findings has {@code _row} first. A number past the staged rows has no raw row.
     */
    List<Scratch> quote(Scratch findings, List<Column> columns, Quoter<Row> quoter);

    /** The same of each row that could not be parsed, and its reason, but for that many at each part's start. */
    List<Scratch> quoteUnparsed(List<Long> skipped, List<Column> columns, Quoter<String> quoter);

    /** Tells why an input's value in a row could not be converted, and the likely mend. */
    interface Misfits extends Serializable {
        String explain(RawRow row, int input);
    }

    Misfits misfits();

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
