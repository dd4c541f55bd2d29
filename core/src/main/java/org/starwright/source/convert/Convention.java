package org.starwright.source.convert;

/** One side of a question that a single value can leave open. */
public enum Convention {
    DECIMAL_POINT,
    DECIMAL_COMMA,
    DAY_FIRST,
    MONTH_FIRST;

    public Convention opposite() {
        return switch (this) {
            case DECIMAL_POINT -> DECIMAL_COMMA;
            case DECIMAL_COMMA -> DECIMAL_POINT;
            case DAY_FIRST -> MONTH_FIRST;
            case MONTH_FIRST -> DAY_FIRST;
        };
    }

    public static Convention ofMark(char decimalMark) {
        return decimalMark == ',' ? DECIMAL_COMMA : DECIMAL_POINT;
    }
}
