package org.starwright.engine;

import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/** The pieces of SQL that engines spell differently. */
public interface Dialect {
    /** The expression's value, or null in the rows for which it raises an error. */
    String attempt(String expression);

    /** The text with every match of the regular expression replaced. */
    String replaceAll(String text, String regex, String replacement);

    /** Whether the regular expression matches the whole text. */
    String matches(String text, String regex);

    /** Whether the text begins with another. */
    String startsWith(String text, String prefix);

    /** The text without these characters at its ends. */
    String trim(String text, String characters);

    /** A whole number from 0 to {@code most}, in as few bytes as will do. */
    String narrow(String value, int most);

    /**
     * The timestamp, in the project's zone, that the text spells in a Java date pattern; null if it spells none.
     *
     * @throws IllegalArgumentException if the engine cannot follow the pattern
     */
    String parseTimestamp(String text, String pattern);

    /** What ends a query, if anything must, to keep its rows in the order of a column by which they come sorted. */
    default String keepingOrder(String column) {
        return "";
    }

    /** The text in Unicode's composed form, in which a letter has one spelling however its marks were written. */
    String composed(String text);

    /** The text without the marks on its letters. */
    String withoutAccents(String text);

    /** The wall-clock time, in the project's zone, of a value of the engine's own type for instants; null for other types. */
    @Nullable
    String localTime(String value, SqlType type);

    /**
     * A left join that gives each row the one row of {@code versions} with equal keys whose start is the latest up to
     * {@code time}. Its cost does not grow with the number of versions of a key.
     */
    String joinLatest(String versions, String equalKeys, String time, String start);
}
