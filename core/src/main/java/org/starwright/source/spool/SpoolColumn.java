package org.starwright.source.spool;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.source.convert.PlainForm;
import org.starwright.sql.SqlType;

/**
 * A source column that is wanted in a spool.
 *
 * @param forms for each part in which its values have one, the plain form; all are of one type
 * @param lexicon gives the plain values of a column of text
 */
public record SpoolColumn(
        String source,
        Cleaning cleaning,
        Map<Integer, PlainForm> forms,
        @Nullable LexiconIndex lexicon) {
    public static SpoolColumn asItIs(String source) {
        return new SpoolColumn(source, Cleaning.NONE, Map.of(), null);
    }

    /** The type of its plain values. */
    public SqlType type() {
        return forms.values().stream().findFirst().map(PlainForm::type).orElse(SqlType.INTEGER);
    }
}
