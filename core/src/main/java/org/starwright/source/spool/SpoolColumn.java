package org.starwright.source.spool;

import java.util.Map;
import org.starwright.source.convert.PlainForm;
import org.starwright.sql.SqlType;

/**
 * A source column that is wanted in a spool.
 *
 * @param forms for each part in which its values have one, the plain form; all are of one type
 */
public record SpoolColumn(String source, Cleaning cleaning, Map<Integer, PlainForm> forms) {
    public static SpoolColumn asItIs(String source) {
        return new SpoolColumn(source, Cleaning.NONE, Map.of());
    }

    /** The type of its plain values. */
    public SqlType type() {
        return forms.values().stream().findFirst().map(PlainForm::type).orElse(SqlType.INTEGER);
    }
}
