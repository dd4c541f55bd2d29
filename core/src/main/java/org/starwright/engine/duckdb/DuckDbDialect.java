package org.starwright.engine.duckdb;

import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

final class DuckDbDialect implements Dialect {
    @Override
    public String attempt(String expression) {
        return "try(" + expression + ")";
    }

    @Override
    public String replaceAll(String text, String regex, String replacement) {
        return "regexp_replace(%s, %s, %s, 'g')".formatted(text, Sql.literal(regex), Sql.literal(replacement));
    }

    @Override
    public String matches(String text, String regex) {
        return "regexp_full_match(%s, %s)".formatted(text, Sql.literal(regex));
    }

    @Override
    public String startsWith(String text, String prefix) {
        return "starts_with(%s, %s)".formatted(text, prefix);
    }

    /** Trimming a set of characters is slow, so values with plain ends go round it. */
    @Override
    public String trim(String text, String characters) {
        return "CASE WHEN %1$s >= '!' AND %1$s < '~' AND (%1$s)[-1] BETWEEN '!' AND '~' THEN %1$s ELSE trim(%1$s, %2$s) END"
                .formatted(text, Sql.literal(characters));
    }

    @Override
    public String narrow(String value, int most) {
        return "CAST(%s AS %s)"
                .formatted(
                        value, most <= Byte.MAX_VALUE ? "TINYINT" : most <= Short.MAX_VALUE ? "SMALLINT" : "INTEGER");
    }

    @Override
    public String parseTimestamp(String text, String pattern) {
        return DuckDbDatePattern.parse(text, pattern);
    }

    @Override
    public String composed(String text) {
        return "nfc_normalize(" + text + ")";
    }

    @Override
    public String withoutAccents(String text) {
        return "strip_accents(" + text + ")";
    }

    @Override
    public @Nullable String localTime(String value, SqlType type) {
        if (type.equals(DuckDbTypes.NANOSECONDS)) {
            return "CASE WHEN epoch_ns(%1$s) %% 1000 = 0 THEN CAST(%1$s AS TIMESTAMP) END".formatted(value);
        }
        return type.equals(DuckDbTypes.INSTANT) ? Sql.cast(value, SqlType.TIMESTAMP) : null;
    }

    @Override
    public String joinLatest(String versions, String equalKeys, String time, String start) {
        return "ASOF LEFT JOIN %s ON %s AND %s >= %s".formatted(versions, equalKeys, time, start);
    }
}
