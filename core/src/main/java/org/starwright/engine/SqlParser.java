package org.starwright.engine;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Tells what a user's SQL names. Text that does not parse raises {@link EngineException}. */
public interface SqlParser {
    /** What one expression names. */
    Expression expression(String sql);

    /** Each {@code =} between two columns in an expression. */
    List<Equality> equalities(String expression);

    /** The tables that one SELECT reads, without its own common table expressions. */
    Set<TableName> tables(String query);

    /** The same SELECT, reading other tables under the names that it knew. */
    String redirect(String query, Map<TableName, TableName> replacements);

    /** The same expression, with other SQL in place of each of these columns. */
    String substitute(String expression, Map<String, String> columns);

    /** Whether a SELECT can give other rows while its tables stay the same, as when it reads a file or the clock. */
    boolean isVolatile(String query);

    /**
     * Where each column of a SELECT comes from.
     *
     * @param tables gives a table's columns, anew for each place that reads it
     */
    List<Origin> origins(String query, Function<TableName, List<Origin>> tables);

    /**
     * What an expression is made of.
     *
     * @param columns each reference's parts, in lower case, such as {@code [this, age]}
     * @param windowed whether its value depends on other rows
     * @param repeatable false if it calls a function such as {@code random()}
     */
    record Expression(Set<List<String>> columns, Set<TableName> tables, boolean windowed, boolean repeatable) {}

    /** A column's name in lower-case parts, and the stretch of the expression that spells it. */
    record Reference(List<String> parts, int start, int end) {}

    /** Two columns that are tested for being equal. */
    record Equality(Reference left, Reference right) {
        public Equality mirrored() {
            return new Equality(/* left= */ right, /* right= */ left);
        }
    }
}
