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
    public String withoutAccents(String text) {
        return "strip_accents(" + text + ")";
    }

    @Override
    public @Nullable String localTime(String value, SqlType type) {
        return type.equals(DuckDbTypes.INSTANT) ? Sql.cast(value, SqlType.TIMESTAMP) : null;
    }

    @Override
    public String joinLatest(String versions, String equalKeys, String time, String start) {
        return "ASOF LEFT JOIN %s ON %s AND %s >= %s".formatted(versions, equalKeys, time, start);
    }
}
