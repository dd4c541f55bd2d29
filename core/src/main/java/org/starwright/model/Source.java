package org.starwright.model;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/** Where an object's rows come from. */
public sealed interface Source {
    Position position();

    /** Paths and globs, relative to the project. */
    record FilePatterns(List<Located> patterns, Position position) implements Source {}

    /** Another object's stored rows, or its raw ones. */
    record From(String object, boolean raw, Position position) implements Source {}

    /** A SELECT over other objects. */
    record Query(String sql, Position position) implements Source {}

    /**
     * A table or query of a connection.
     *
     * @param text the query, or the table's name
     */
    record Database(
            String connection,
            boolean isQuery,
            String text,
            @Nullable Incremental incremental,
            Position position) implements Source {}

    /**
     * Reading from the last high mark of a column.
     *
     * @param overlap how far before the mark reading starts
     * @param inSeconds whether the overlap is a time, and not a plain number
     */
    record Incremental(Located by, long overlap, boolean inSeconds) {}

    /** Rows written in the model. The columns are the union of the rows' keys, in order of appearance. */
    record Inline(List<String> columns, List<InlineRow> rows, Position position) implements Source {}

    /**
     * One row of {@link Inline}, as it was typed. Nulls are left out.
     *
     * @param quoted the columns whose values stood in quotes, which makes them text
     */
    record InlineRow(Map<String, String> values, Set<String> quoted, Position position) {}

    /** One column {@code date}, with both ends included. */
    record Dates(LocalDate from, LocalDate to, Step every, Position position) implements Source {}

    /** The distance between generated dates. */
    enum Step {
        DAY,
        WEEK,
        MONTH,
        QUARTER,
        YEAR
    }

    /** No source is named: a calendar or clock makes its own rows, and a junk dimension takes them from its facts. */
    record Generated(Position position) implements Source {}
}
