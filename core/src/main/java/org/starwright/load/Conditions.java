package org.starwright.load;

import java.util.List;
import java.util.regex.Pattern;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** The conditions of {@code holds} and {@code if}, which users write as a query or as an expression. */
public final class Conditions {
    private static final Pattern QUERY = Pattern.compile("(?i)(?:\\s|--[^\\n]*+)*+(select|with|from)\\b");

    private Conditions() {}

    /**
     * The condition as a query.
     *
     * @param from the clause that an expression is evaluated over; may be empty
     */
    public static String query(String condition, String from) {
        String text = condition.strip().replaceFirst(";$", "");
        return QUERY.matcher(text).lookingAt() ? text : "SELECT " + Sql.enclosed(text) + from;
    }

    public static void requireTruthValue(List<Column> columns, Located condition, String subject) {
        if (columns.size() != 1 || !columns.get(0).type().is(SqlType.Kind.BOOLEAN)) {
            throw StarwrightException.model(
                    condition.position(),
                    "%s: \"%s\" gives %s, not true or false."
                            .formatted(
                                    subject,
                                    condition.text(),
                                    Sql.list(columns, column -> column.type().toString())),
                    "Write a comparison, such as select count(*) > 0 from sales.");
        }
    }
}
