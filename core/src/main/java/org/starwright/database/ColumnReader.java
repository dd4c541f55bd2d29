package org.starwright.database;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.HexFormat;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/**
 * Reads one column of a result without changing a value. A value that its type cannot hold, such as an infinite date,
 * is given as text. A plain {@code decimal} takes its digits from the values.
 *
 * @param zoned whether the database holds instants, which are read as the project's local times
 */
public record ColumnReader(SqlType type, boolean zoned, Getter getter) {
    private static final int NANOS_PER_MICRO = 1000;
    private static final int MOST_YEARS = 200_000;

    public static final ColumnReader TEXT = of(SqlType.TEXT, ResultSet::getString);
    public static final ColumnReader INTEGER = of(SqlType.INTEGER, ResultSet::getLong);

    /** Gets a value, which counts only if the result does not then say that it was null. */
    public interface Getter {
        @Nullable
        Object get(ResultSet result, int column) throws SQLException;
    }

    public static ColumnReader of(SqlType type, Getter getter) {
        return new ColumnReader(type, false, getter);
    }

    /** Reads a column whose getter gives an {@link OffsetDateTime}. */
    public static ColumnReader instants(ZoneId zone, Getter getter) {
        return new ColumnReader(SqlType.TIMESTAMP, true, (result, column) -> {
            if (!(getter.get(result, column) instanceof OffsetDateTime instant)) {
                return null;
            }
            return Math.abs(instant.getYear()) > MOST_YEARS
                    ? result.getString(column)
                    : instant.atZoneSameInstant(zone).toLocalDateTime();
        });
    }

    public static ColumnReader decimal(int digits, int scale) {
        boolean fixed = digits > 0 && digits <= SqlType.MOST_DIGITS && scale >= 0 && scale <= digits;
        return of(fixed ? SqlType.decimal(digits, scale) : SqlType.ANY_DECIMAL, (result, column) -> {
            String text = result.getString(column);
            try {
                return text == null ? null : new BigDecimal(text);
            } catch (NumberFormatException notANumber) {
                return text;
            }
        });
    }

    /** By the column's JDBC type. Bytes become hexadecimal text, and any other type the driver's text. */
    public static ColumnReader standard(ResultSetMetaData description, int index, ZoneId zone) throws SQLException {
        return switch (description.getColumnType(index)) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
            case Types.DECIMAL, Types.NUMERIC -> decimal(description.getPrecision(index), description.getScale(index));
            case Types.DOUBLE, Types.FLOAT -> of(SqlType.DOUBLE, ResultSet::getDouble);
            case Types.REAL ->
                of(SqlType.DOUBLE, (result, column) -> Double.valueOf(Float.toString(result.getFloat(column))));
            case Types.BOOLEAN -> of(SqlType.BOOLEAN, ResultSet::getBoolean);
            case Types.BIT -> description.getPrecision(index) > 1 ? TEXT : of(SqlType.BOOLEAN, ResultSet::getBoolean);
            case Types.DATE -> of(SqlType.DATE, (result, column) -> result.getObject(column, LocalDate.class));
            case Types.TIMESTAMP ->
                of(SqlType.TIMESTAMP, (result, column) -> result.getObject(column, LocalDateTime.class));
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                instants(zone, (result, column) -> result.getObject(column, OffsetDateTime.class));
            case Types.TIME -> of(SqlType.TIME, (result, column) -> time(result.getString(column)));
            case Types.CHAR, Types.NCHAR ->
                of(SqlType.TEXT, (result, column) -> StringUtils.stripEnd(result.getString(column), " "));
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                description.getColumnTypeName(index).equalsIgnoreCase("uuid")
                        ? TEXT
                        : of(SqlType.TEXT, (result, column) -> hexadecimal(result.getBytes(column)));
            default -> TEXT;
        };
    }

    private static @Nullable String hexadecimal(byte @Nullable [] bytes) {
        return bytes == null ? null : HexFormat.of().formatHex(bytes);
    }

    /** Read as text, since drivers wrap a time of 24 hours or more around the clock. */
    private static @Nullable Object time(@Nullable String text) {
        try {
            return text == null ? null : LocalTime.parse(text);
        } catch (DateTimeParseException pastMidnight) {
            return text;
        }
    }

    /** A value of the column's type, or else text. */
    public @Nullable Object read(ResultSet result, int column) throws SQLException {
        Object value = getter.get(result, column);
        if (value == null || result.wasNull()) {
            return null;
        }
        if (isTooFar(value)) {
            return result.getString(column);
        }
        return isTooFine(value) ? Values.text(value) : value;
    }

    private static boolean isTooFar(Object value) {
        return (value instanceof LocalDate date && Math.abs(date.getYear()) > MOST_YEARS)
                || (value instanceof LocalDateTime time && Math.abs(time.getYear()) > MOST_YEARS);
    }

    private boolean isTooFine(Object value) {
        if (value instanceof BigDecimal number) {
            return type.size() > 0
                    && (number.scale() > type.scale()
                            || number.precision() - number.scale() > type.size() - type.scale())
                    && number.signum() != 0;
        }
        return (value instanceof LocalDateTime moment && moment.toLocalTime().toNanoOfDay() % NANOS_PER_MICRO != 0)
                || (value instanceof LocalTime time && time.toNanoOfDay() % NANOS_PER_MICRO != 0);
    }
}
