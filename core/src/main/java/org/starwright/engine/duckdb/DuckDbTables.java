package org.starwright.engine.duckdb;

import java.util.List;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** SQL that sums up rows, and that carries them in files. */
public final class DuckDbTables {
    /** A fraction times its power of ten must still fit 18 digits. */
    private static final int MOST_SCALED_PLACES = 8;

    private DuckDbTables() {}

    /** Differs whenever the relation's columns or rows do, whatever the rows' order. */
    public static String fingerprint(Engine engine, String relation) {
        List<Column> columns = engine.describe("SELECT * FROM " + relation);
        Row summary = engine.row("SELECT count(*), CAST(sum(hash(%s)) AS STRING), hash(%s) FROM %s r"
                .formatted(
                        Sql.list(
                                IntStream.range(0, columns.size()).boxed().toList(),
                                i -> "hash(%s), %s"
                                        .formatted(Sql.name(columns.get(i).name()), i)),
                        Sql.literal(Sql.list(columns, column -> column.name() + " " + column.type())),
                        relation));
        return summary.text(0) + ":" + summary.text(1) + ":" + summary.text(2);
    }

    /**
     * A select list that Java reads several times faster than the columns themselves. A date is its days and a timestamp
     * its microseconds since 1970, a time its microseconds, and a short decimal its digits without the point. A text is its
     * length in UTF-8 bytes, and one more column at the end holds all of the row's texts in a row.
     */
    public static String packed(List<Column> columns) {
        List<Column> texts = columns.stream()
                .filter(column ->
                        column.type().is(SqlType.Kind.TEXT) || column.type().is(SqlType.Kind.UNTYPED))
                .toList();
        return Sql.list(columns, DuckDbTables::asNumber)
                + (texts.isEmpty() ? "" : ", concat(" + Sql.list(texts, DuckDbTables::asText) + ")");
    }

    private static String asNumber(Column column) {
        String name = Sql.name(column.name());
        SqlType type = column.type();
        return switch (type.kind()) {
            case DATE ->
                "CASE WHEN isfinite(%1$s) THEN %1$s - DATE '1970-01-01' WHEN %1$s IS NOT NULL THEN %2$s END"
                        .formatted(name, infinite(column));
            case TIMESTAMP ->
                "CASE WHEN isfinite(%1$s) THEN epoch_us(%1$s) WHEN %1$s IS NOT NULL THEN %2$s END"
                        .formatted(name, infinite(column));
            case TIME -> "epoch_us(" + name + ")";
            case DECIMAL ->
                type.size() > SqlType.FAST_DIGITS || type.scale() > MOST_SCALED_PLACES
                        ? name
                        : "CAST(trunc(%1$s) AS BIGINT) * %2$s + CAST((%1$s - trunc(%1$s)) * %2$s AS BIGINT)"
                                .formatted(name, "1" + "0".repeat(type.scale()));
            case TEXT, UNTYPED -> "strlen(" + asText(column) + ")";
            default -> name;
        };
    }

    /** A view's column may be a UUID or an enum. */
    private static String asText(Column column) {
        return Sql.cast(Sql.name(column.name()), SqlType.TEXT);
    }

    private static String infinite(Column column) {
        return "error(%s)".formatted(Sql.literal("the column " + column.name() + " holds infinity, which is no date."));
    }

    /** A digest of some values, from which they cannot be read back. */
    public static String digest(String values) {
        return "md5(CAST(to_json(row(" + values + ")) AS STRING))";
    }

    /** A query's rows as they can be written to a file: types that the model language lacks travel as text. */
    public static String portable(Engine engine, String query) {
        String values = Sql.list(
                engine.describe(query),
                column -> column.type().is(SqlType.Kind.OTHER)
                        ? Sql.as(Sql.cast(Sql.name(column.name()), SqlType.TEXT), column.name())
                        : Sql.name(column.name()));
        return "SELECT %s FROM (%s) q".formatted(values, query);
    }
}
