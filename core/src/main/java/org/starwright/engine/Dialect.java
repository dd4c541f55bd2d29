package org.starwright.engine;

import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/** The pieces of SQL that engines spell differently. */
public interface Dialect {
    /** The expression's value, or null in the rows for which it raises an error. */
    String attempt(String expression);

    /** The text with every match of the regular expression replaced. */
    String replaceAll(String text, String regex, String replacement);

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
