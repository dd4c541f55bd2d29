package org.starwright.engine.duckdb;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Carries types and values between DuckDB and Java. */
final class DuckDbTypes {
    static final SqlType INSTANT = SqlType.other("TIMESTAMP WITH TIME ZONE");
    static final SqlType NANOSECONDS = SqlType.other("TIMESTAMP_NS");

    private DuckDbTypes() {}

    static List<Column> columns(ResultSetMetaData description) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= description.getColumnCount(); i++) {
            columns.add(new Column(description.getColumnLabel(i), type(description.getColumnTypeName(i))));
        }
        return columns;
    }

    static SqlType type(String name) {
        return switch (name) {
            case "VARCHAR", "UUID", "JSON", "ENUM" -> SqlType.TEXT;
            case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" -> SqlType.INTEGER;
            case "UBIGINT", "HUGEINT", "UHUGEINT" -> SqlType.decimal(SqlType.MOST_DIGITS, 0);
            case "FLOAT" -> SqlType.DOUBLE;
            case "TIMESTAMP_S", "TIMESTAMP_MS" -> SqlType.TIMESTAMP;
            case "NULL", "\"NULL\"" -> SqlType.UNTYPED;
            default ->
                SqlType.parse(name).orElseGet(() -> name.startsWith("ENUM(") ? SqlType.TEXT : SqlType.other(name));
        };
    }

    static @Nullable Object read(ResultSet result, int index, SqlType type) throws SQLException {
        Object value = switch (type.kind()) {
            case INTEGER -> result.getLong(index);
            case DECIMAL -> result.getBigDecimal(index);
            case DOUBLE -> result.getDouble(index);
            case BOOLEAN -> result.getBoolean(index);
            // Asked for a class, the driver goes through the Julian calendar.
            case DATE -> result.getObject(index);
            case TIMESTAMP -> result.getObject(index, LocalDateTime.class);
            case TIME -> result.getObject(index, LocalTime.class);
            case TEXT, UNTYPED, OTHER -> result.getString(index);
        };
        return result.wasNull() ? null : value;
    }

    static void append(DuckDBAppender appender, @Nullable Object value, SqlType type) throws SQLException {
        if (value == null) {
            appender.appendNull();
            return;
        }
        switch (type.kind()) {
            case INTEGER -> appender.append(((Number) value).longValue());
            case DECIMAL -> appender.append(((BigDecimal) value).setScale(type.scale()));
            case DOUBLE -> appender.append(((Number) value).doubleValue());
            case BOOLEAN -> appender.append(((Boolean) value).booleanValue());
            case DATE -> appender.append((LocalDate) value);
            case TIMESTAMP -> appender.append((LocalDateTime) value);
            case TIME -> appender.append((LocalTime) value);
            case TEXT, UNTYPED, OTHER -> appender.append(value.toString());
        }
    }
}
