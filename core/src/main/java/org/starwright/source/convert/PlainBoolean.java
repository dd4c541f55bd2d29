package org.starwright.source.convert;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.starwright.sql.SqlType;

/** One of the words for true and false, in any case. */
record PlainBoolean(List<String> truths, List<String> falsehoods) implements PlainForm {
    PlainBoolean(boolean declared) {
        this(Booleans.truths(declared), Booleans.falsehoods(declared));
    }

    @Override
    public SqlType type() {
        return SqlType.BOOLEAN;
    }

    @Override
    public long read(byte[] bytes, int from, int to) {
        String word = new String(bytes, from, to - from, StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT);
        return truths.contains(word) ? 1 : falsehoods.contains(word) ? 0 : NOT_PLAIN;
    }
}
