package org.starwright.database;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** One column on its way into the engine: values of its type, and beside them as text those that are not. */
final class ExtractColumn implements Serializable {
    private final int index;
    private final String heading;
    private final SqlType declared;
    private final boolean isText;
    private final boolean isOpen;
    private boolean hasMisfits;
    private boolean hasNumbers;
    private boolean onlyIntegers = true;
    private int wholeDigits;
    private int scale;

    ExtractColumn(int index, String heading, SqlType declared) {
        this.index = index;
        this.heading = heading;
        this.declared = declared;
        this.isText = declared.is(SqlType.Kind.TEXT);
        this.isOpen = declared.equals(SqlType.ANY_DECIMAL) || declared.is(SqlType.Kind.UNTYPED);
    }

    static List<Column> layout(List<ExtractColumn> columns) {
        return columns.stream().flatMap(ExtractColumn::layout).toList();
    }

    private Stream<Column> layout() {
        Column text = new Column("text" + index, SqlType.TEXT);
        return isText || isOpen ? Stream.of(text) : Stream.of(new Column("typed" + index, declared), text);
    }

    String heading() {
        return heading;
    }

    /** Adds a value to a row of the layout. */
    void take(@Nullable Object value, List<@Nullable Object> row) {
        hasMisfits |= value instanceof String;
        if (isText) {
            row.add(value);
        } else if (isOpen) {
            if (value instanceof Long || value instanceof BigDecimal) {
                measure(value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value);
                onlyIntegers &= value instanceof Long;
            }
            row.add(value == null ? null : Values.text(value));
        } else {
            row.add(value instanceof String ? null : value);
            row.add(value instanceof String ? value : null);
        }
    }

    private void measure(BigDecimal number) {
        hasNumbers = true;
        wholeDigits = Math.max(wholeDigits, number.signum() == 0 ? 0 : number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
    }

    /** Takes account of the values in another part of the same rows. */
    void include(ExtractColumn other) {
        hasMisfits |= other.hasMisfits;
        hasNumbers |= other.hasNumbers;
        onlyIntegers &= other.onlyIntegers;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
    }

    /** The type that its values should have, once all are read. */
    SqlType type() {
        if (!isOpen) {
            return declared;
        }
        if (declared.is(SqlType.Kind.UNTYPED) && (hasMisfits || onlyIntegers)) {
            return hasMisfits ? SqlType.TEXT : hasNumbers ? SqlType.INTEGER : SqlType.UNTYPED;
        }
        int places = Math.max(0, Math.min(scale, SqlType.MOST_DIGITS - wholeDigits));
        return SqlType.decimal(
                wholeDigits + places <= SqlType.FAST_DIGITS ? SqlType.FAST_DIGITS : SqlType.MOST_DIGITS, places);
    }

    /** Its values over the layout. */
    String value() {
        String text = "text" + index;
        if (isText || isOpen) {
            return isText || hasMisfits || wholeDigits + scale > SqlType.MOST_DIGITS ? text : Sql.cast(text, type());
        }
        return hasMisfits
                ? "coalesce(%s, %s)".formatted(text, Sql.cast("typed" + index, SqlType.TEXT))
                : "typed" + index;
    }
}
