package org.starwright.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a column is computed. */
public sealed interface Derivation {
    /** The engine's SQL over other columns. */
    record Expression(Located sql) implements Derivation {}

    /**
     * A value from another row.
     *
     * @param firstValue true for {@code first: value}, false for {@code first: non_empty}
     */
    record Lookup(List<Candidate> candidates, boolean firstValue, boolean refresh) implements Derivation {}

    /**
     * One place to look.
     *
     * @param pairs the columns that must be equal; empty with a condition, or when a relation gives them
     * @param condition SQL over {@code this} and {@code that}
     * @param take null when several matches must agree
     */
    record Candidate(
            ColumnRef target,
            List<Pair> pairs,
            @Nullable Located condition,
            @Nullable Located when,
            @Nullable Located where,
            @Nullable Take take,
            List<Located> orderBy,
            @Nullable Located at) {}

    /** A column of this object and the other object's column that it must equal. */
    record Pair(Located own, Located other) {}

    /** What several matches give. */
    enum Take {
        FIRST,
        LAST,
        SUM,
        COUNT,
        MIN,
        MAX,
        AVG
    }

    /**
     * A dictionary's code for a column's value.
     *
     * @param system SQL that names the source system
     * @param take the master's column to give in place of the code
     */
    record Translate(
            Located column,
            Located dictionary,
            @Nullable Located system,
            @Nullable Located take,
            Unmatched unmatched) implements Derivation {}

    /** What becomes of a value that a dictionary lacks. */
    enum Unmatched {
        KEEP,
        EMPTY,
        REJECT
    }
}
