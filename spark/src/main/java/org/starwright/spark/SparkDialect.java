package org.starwright.spark;

import java.time.ZoneId;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.DatePattern;
import org.starwright.engine.Dialect;
import org.starwright.spark.plan.Semantics;
import org.starwright.spark.plan.Types;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

record SparkDialect(ZoneId zone) implements Dialect {
    @Override
    public String attempt(String expression) {
        return "try(" + expression + ")";
    }

    @Override
    public String replaceAll(String text, String regex, String replacement) {
        return "_replace(%s, %s, %s, 'g')".formatted(text, Sql.literal(regex), Sql.literal(replacement));
    }

    @Override
    public String matches(String text, String regex) {
        return "_matches(%s, %s)".formatted(text, Sql.literal(regex));
    }

    @Override
    public String startsWith(String text, String prefix) {
        return "startswith(%s, %s)".formatted(text, prefix);
    }

    @Override
    public String trim(String text, String characters) {
        return "btrim(%s, %s)".formatted(text, Sql.literal(characters));
    }

    @Override
    public String narrow(String value, int most) {
        return "CAST(" + value + " AS INTEGER)";
    }

    @Override
    public String parseTimestamp(String text, String pattern) {
        return "coalesce(" + Sql.list(DatePattern.alternatives(pattern), way -> read(text, way)) + ")";
    }

    private String read(String text, DatePattern pattern) {
        return "_read_time(%s, %s, '%s', %s)"
                .formatted(
                        text,
                        Sql.literal("(?i)"
                                + pattern.shape(piece -> isField(piece) ? "(" + piece.shape() + ")" : piece.shape())),
                        pattern.pieces().stream()
                                .filter(SparkDialect::isField)
                                .map(piece -> piece.format().substring(1))
                                .collect(Collectors.joining()),
                        Sql.literal(zone.getId()));
    }

    private static boolean isField(DatePattern.Piece piece) {
        return piece.format().matches("%[a-zA-Z]");
    }

    @Override
    public String composed(String text) {
        return "_composed(" + text + ")";
    }

    @Override
    public String withoutAccents(String text) {
        return "_without_accents(" + text + ")";
    }

    @Override
    public @Nullable String localTime(String value, SqlType type) {
        return type.equals(Types.INSTANT) ? Sql.cast(value, SqlType.TIMESTAMP) : null;
    }

    @Override
    public String joinLatest(String versions, String equalKeys, String time, String start) {
        return "LEFT JOIN %s ON (%s) AND %s >= %s AND %s IS NOT NULL"
                .formatted(versions, equalKeys, time, start, Sql.literal(Semantics.LATEST));
    }

    @Override
    public String keepingOrder(String column) {
        return " ORDER BY " + column;
    }
}
