package org.starwright.source;

import static org.starwright.source.convert.TextConversions.tryCast;
import static org.starwright.source.convert.TextConversions.when;

import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.engine.Engine;
import org.starwright.source.convert.TextConversions;
import org.starwright.source.part.Cells;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Converts values that are already in the engine, and never changes one. */
public final class Conversions {
    private final Dialect dialect;
    private final TextConversions texts;

    /** The engine must have been opened in the project's zone: it is the engine that moves instants into it. */
    public Conversions(Engine engine) {
        this.dialect = engine.dialect();
        this.texts = new TextConversions(dialect);
    }

    /**
     * SQL that never raises: the exact value in {@code to}, or null if it does not fit. Text is read in plain or ISO
     * spelling, or by {@code format}. {@code round} permits rounding a number, and cutting a timestamp to its date.
     */
    public String convert(String valueSql, SqlType from, SqlType to, @Nullable String format, boolean round) {
        String value = "(" + valueSql + ")";
        if (to.equals(SqlType.ANY_DECIMAL)) {
            return convert(valueSql, from, anyDecimalFor(from), format, round);
        }
        if (from.is(SqlType.Kind.UNTYPED) || to.is(SqlType.Kind.UNTYPED)) {
            return Sql.cast("NULL", to);
        }
        if (from.equals(to) && !to.is(SqlType.Kind.TEXT)) {
            return tryCast(value, to);
        }
        String local = dialect.localTime(value, from);
        if (local != null && !to.is(SqlType.Kind.TEXT)) {
            return convert(round ? tryCast(value, SqlType.TIMESTAMP) : local, SqlType.TIMESTAMP, to, format, round);
        }
        if (to.is(SqlType.Kind.TEXT)) {
            return texts.plain(text(value, from), to, null, round);
        }
        if (from.isMoment() && to.isMoment()) {
            return TextConversions.fromTimestamp(value, to, round);
        }
        if (from.is(SqlType.Kind.BOOLEAN) && to.isNumber()) {
            return tryCast(Sql.cast(value, SqlType.INTEGER), to);
        }
        if (from.isNumber() && !from.is(SqlType.Kind.DOUBLE) && to.isNumber()) {
            String cast = tryCast(value, to);
            boolean exact = to.is(SqlType.Kind.DOUBLE) ? !from.is(SqlType.Kind.INTEGER) : to.scale() >= from.scale();
            return round || exact ? cast : when(tryCast(cast, from) + " = " + value, cast);
        }
        return texts.plain(
                from.is(SqlType.Kind.TEXT) ? dialect.trim(text(value, from), Cells.BLANKS) : text(value, from),
                to,
                format,
                round);
    }

    /** Without values to go by, a plain {@code decimal} is the source's own, or one wide enough for most. */
    private static SqlType anyDecimalFor(SqlType from) {
        return from.is(SqlType.Kind.DECIMAL) && from.size() > 0
                ? from
                : SqlType.decimal(SqlType.MOST_DIGITS, from.is(SqlType.Kind.INTEGER) ? 0 : SqlType.FAST_DIGITS);
    }

    private String text(String value, SqlType from) {
        String printed = Sql.cast(value, SqlType.TEXT);
        String local = dialect.localTime(value, from);
        if (local != null) {
            return "coalesce(%s, %s)".formatted(Sql.cast(local, SqlType.TEXT), printed);
        }
        if (from.is(SqlType.Kind.DECIMAL) && from.size() == from.scale()) {
            return "replace(%s, '.', '0.')".formatted(dialect.replaceAll(printed, "0\\.", "."));
        }
        return from.is(SqlType.Kind.DOUBLE) ? doubleText(value, printed) : printed;
    }

    /** The engine turns to exponents sooner than Starwright does, and spells them otherwise. */
    private String doubleText(String value, String printed) {
        String small = Sql.cast(tryCast(printed, SqlType.decimal(SqlType.MOST_DIGITS, 30)), SqlType.TEXT);
        String large = Sql.cast(tryCast(printed, SqlType.decimal(SqlType.MOST_DIGITS, 0)), SqlType.TEXT);
        String mantissa = "regexp_extract(%s, '(.*)e', 1)".formatted(printed);
        return """
                CASE WHEN %2$s IN ('inf', '-inf') THEN replace(%2$s, 'inf', 'Infinity')
                  WHEN %2$s IN ('nan', '-nan') THEN 'NaN'
                  WHEN %1$s = 0 THEN '0'
                  WHEN NOT contains(%2$s, 'e') THEN %3$s
                  WHEN abs(%1$s) >= 1e-6 AND abs(%1$s) < 1 THEN %4$s
                  WHEN abs(%1$s) >= 1 AND abs(%1$s) < 1e21 THEN %5$s
                  ELSE %6$s || CASE WHEN contains(%2$s, '.') THEN 'E' ELSE '.0E' END
                    || TRY_CAST(regexp_extract(%2$s, 'e(.*)', 1) AS INTEGER) END""".formatted(
                        value,
                        printed,
                        dialect.replaceAll(printed, "\\.0$", ""),
                        dialect.replaceAll(small, "0+$", ""),
                        large,
                        mantissa);
    }
}
