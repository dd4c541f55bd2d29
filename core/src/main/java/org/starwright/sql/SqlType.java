package org.starwright.sql;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column's type.
 *
 * @param size a text's most characters or a decimal's digits; 0 where the model leaves it open
 * @param engineName how the engine spells a type of kind {@link Kind#OTHER}; else empty
 */
public record SqlType(Kind kind, int size, int scale, String engineName) {
    /** The families of types. */
    public enum Kind {
        TEXT,
        INTEGER,
        DECIMAL,
        DOUBLE,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        TIME,
        /** A column that has held only nulls. It is stored as text. */
        UNTYPED,
        /** A type that the engine has and the model language lacks. */
        OTHER
    }

    public static final int MOST_DIGITS = 38;

    /** Decimals up to this size are machine integers to the engine, and several times faster. */
    public static final int FAST_DIGITS = 18;

    public static final SqlType TEXT = of(Kind.TEXT);
    public static final SqlType INTEGER = of(Kind.INTEGER);
    public static final SqlType DOUBLE = of(Kind.DOUBLE);
    public static final SqlType BOOLEAN = of(Kind.BOOLEAN);
    public static final SqlType DATE = of(Kind.DATE);
    public static final SqlType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final SqlType TIME = of(Kind.TIME);
    public static final SqlType UNTYPED = of(Kind.UNTYPED);

    /** The model's plain {@code decimal}, whose digits and scale follow the values. */
    public static final SqlType ANY_DECIMAL = of(Kind.DECIMAL);

    private static final int INTEGER_DIGITS = 19;
    private static final Pattern SPELLING = Pattern.compile("([a-z]+)(?:\\((\\d{1,9})(?:,(\\d{1,2}))?\\))?");

    private static SqlType of(Kind kind) {
        return new SqlType(kind, 0, 0, "");
    }

    public static SqlType text(int length) {
        return new SqlType(Kind.TEXT, length, 0, "");
    }

    public static SqlType decimal(int digits, int scale) {
        return new SqlType(Kind.DECIMAL, digits, scale, "");
    }

    public static SqlType other(String engineName) {
        return new SqlType(Kind.OTHER, 0, 0, engineName);
    }

    /** Reads a type as the model spells it. */
    public static Optional<SqlType> parse(String spelling) {
        Matcher parts = SPELLING.matcher(spelling.toLowerCase(Locale.ROOT).replace(" ", ""));
        if (!parts.matches()) {
            return Optional.empty();
        }
        Optional<SqlType> plain = Stream.of(TEXT, INTEGER, ANY_DECIMAL, DOUBLE, BOOLEAN, DATE, TIMESTAMP, TIME)
                .filter(type -> type.toString().equals(parts.group(1)))
                .findFirst();
        if (parts.group(2) == null) {
            return plain;
        }
        int size = Integer.parseInt(parts.group(2));
        int scale = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3));
        return plain.filter(type -> size > 0)
                .filter(type -> type.is(Kind.TEXT)
                        ? parts.group(3) == null
                        : type.is(Kind.DECIMAL) && size <= MOST_DIGITS && scale <= size)
                .map(type -> new SqlType(type.kind, size, scale, ""));
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.DOUBLE;
    }

    /** Whether it is a date or a timestamp. */
    public boolean isMoment() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    /** Whether its values print the same in any column, unlike a decimal's 1.1, which may be 1.10. */
    public boolean hasOneSpelling() {
        return kind == Kind.TEXT || kind == Kind.INTEGER || kind == Kind.DATE || kind == Kind.UNTYPED;
    }

    /** A type that holds every value of this one and of the other unchanged, if there is one short of text. */
    public Optional<SqlType> widest(SqlType other) {
        if (equals(other) || other.is(Kind.UNTYPED)) {
            return Optional.of(this);
        }
        if (is(Kind.UNTYPED)) {
            return Optional.of(other);
        }
        if (is(Kind.TEXT) && other.is(Kind.TEXT)) {
            return Optional.of(size == 0 || other.size == 0 ? TEXT : text(Math.max(size, other.size)));
        }
        if (isMoment() && other.isMoment()) {
            return Optional.of(TIMESTAMP);
        }
        if (isNumber() && other.isNumber() && !is(Kind.DOUBLE) && !other.is(Kind.DOUBLE)) {
            int places = Math.max(scale, other.scale);
            return Optional.of(decimal(
                    Math.min(MOST_DIGITS, Math.max(wholeDigits(), other.wholeDigits()) + places), places));
        }
        return Optional.empty();
    }

    private int wholeDigits() {
        return is(Kind.INTEGER) ? INTEGER_DIGITS : size - scale;
    }

    /** The type as SQL spells it. */
    public String sql() {
        return switch (kind) {
            case TEXT, UNTYPED -> "STRING";
            case INTEGER -> "BIGINT";
            case DECIMAL -> "DECIMAL(" + (size == 0 ? FAST_DIGITS : size) + "," + scale + ")";
            case OTHER -> engineName;
            default -> kind.name();
        };
    }

    /** The type as the model spells it. */
    @Override
    public String toString() {
        if (is(Kind.OTHER)) {
            return engineName.toLowerCase(Locale.ROOT);
        }
        String word = kind.name().toLowerCase(Locale.ROOT);
        return size == 0 ? word : word + "(" + size + (is(Kind.DECIMAL) ? "," + scale : "") + ")";
    }
}
