package org.starwright.init;

import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;

/**
 * What a sample of rows shows of one column.
 *
 * @param rows the sample's size
 * @param values how many are not null
 * @param spaced how many texts hold a space
 */
record ColumnProfile(
        String name,
        SqlType type,
        long rows,
        long values,
        long distinct,
        @Nullable Object least,
        @Nullable Object most,
        long longest,
        long spaced) {
    private static final int MOST_KEY_CHARACTERS = 100;
    private static final double LEAST_COLLISIONS_AVOIDED = 4;
    private static final int MOST_LABELS = 200;
    private static final int MOST_LABEL_CHARACTERS = 60;

    /** Whether that many values, drawn at random from so few, would hardly all differ. */
    static boolean defiesChance(double values, double possible) {
        return values * (values - 1) / 2 / possible >= LEAST_COLLISIONS_AVOIDED;
    }

    boolean isText() {
        return type.is(SqlType.Kind.TEXT);
    }

    boolean isInteger() {
        return type.is(SqlType.Kind.INTEGER);
    }

    double low() {
        return least instanceof Number number ? number.doubleValue() : 0;
    }

    double high() {
        return most instanceof Number number ? number.doubleValue() : 0;
    }

    boolean isFull() {
        return rows > 0 && values == rows;
    }

    boolean looksUnique() {
        return isFull() && distinct == rows;
    }

    /** Whether its integers fill most of their range, as a counter's do. */
    boolean isDense() {
        return isInteger() && high() - low() < 2.0 * distinct;
    }

    /** Whether its type and name allow it to identify something. */
    boolean mayIdentify() {
        return values > 0
                && (isInteger() || (isText() && longest <= MOST_KEY_CHARACTERS))
                && !Vocabulary.measures(name);
    }

    boolean isRepeatedLabel() {
        return isText()
                && distinct > 1
                && distinct <= MOST_LABELS
                && values * 2 >= distinct * 3
                && longest <= MOST_LABEL_CHARACTERS
                && !Vocabulary.FREE_TEXT.fits(name);
    }

    /** Whether it has words that differ in nearly every row, as names do. */
    boolean isName() {
        return isText() && distinct * 10 >= rows * 8 && (spaced * 2 > values || name.matches("(.*_)?name(_.*)?"));
    }

    /** Whether it may be dates written as {@code yyyymmdd}. */
    boolean looksLikeDateNumber() {
        return isInteger() && low() >= 19_000_101 && high() <= 21_001_231 && !Vocabulary.measures(name);
    }
}
