package org.starwright.connectors.sqlite;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.starwright.database.ColumnReader;
import org.starwright.database.Fault;
import org.starwright.database.TargetConnector;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** SQLite, whose columns hold values of any type. Dates and times are ISO text. */
public final class SqliteConnector implements TargetConnector {
    /** The digits that survive as a floating-point number, which is how SQLite holds a decimal. */
    private static final int EXACT_DIGITS = 15;

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:sqlite:");
    }

    @Override
    public Optional<String> driver() {
        return Optional.of("org.sqlite.JDBC");
    }

    /** A reader opens the file read-only, so that a wrong path makes no empty database. */
    @Override
    public Map<String, String> properties(boolean writing) {
        return writing
                ? Map.of(
                        "busy_timeout",
                        "60000",
                        "transaction_mode",
                        "IMMEDIATE",
                        "foreign_keys",
                        "true",
                        "secure_delete",
                        "true")
                : Map.of("busy_timeout", "60000", "open_mode", "1");
    }

    @Override
    public ColumnReader reader(ResultSetMetaData description, int index, ZoneId zone) throws SQLException {
        // An expression declares no type.
        String declared = description.getTableName(index).isEmpty()
                ? ""
                : description.getColumnTypeName(index).toUpperCase(Locale.ROOT);
        if (declared.contains("INT")) {
            return reading(SqlType.INTEGER, value -> value instanceof Long ? value : Values.text(value));
        }
        if (declared.matches(".*(CHAR|CLOB|TEXT|BLOB).*")) {
            return reading(SqlType.TEXT, Values::text);
        }
        if (declared.matches(".*(REAL|FLOA|DOUB).*")) {
            return reading(
                    SqlType.DOUBLE, value -> value instanceof Number number ? (Object) number.doubleValue() : value);
        }
        return switch (declared) {
            case "BOOLEAN", "BOOL" ->
                reading(
                        SqlType.BOOLEAN,
                        value -> value.equals(0L) || value.equals(1L) ? (Object) value.equals(1L) : Values.text(value));
            case "DATE" -> parsing(SqlType.DATE, LocalDate::parse);
            case "DATETIME", "TIMESTAMP" ->
                parsing(SqlType.TIMESTAMP, text -> LocalDateTime.parse(text.replace(' ', 'T')));
            case "TIME" -> parsing(SqlType.TIME, LocalTime::parse);
            default ->
                reading(
                        declared.equals("DECIMAL") ? SqlType.ANY_DECIMAL : SqlType.UNTYPED,
                        value -> value instanceof Double number ? decimal(number) : value);
        };
    }

    private static Object decimal(double number) {
        if (!Double.isFinite(number)) {
            return Double.toString(number);
        }
        BigDecimal rounded =
                new BigDecimal(number).round(new MathContext(EXACT_DIGITS)).stripTrailingZeros();
        return rounded.doubleValue() == number ? rounded : BigDecimal.valueOf(number);
    }

    private static ColumnReader parsing(SqlType type, Function<String, Object> parser) {
        return reading(type, value -> {
            try {
                return parser.apply(Values.text(value));
            } catch (DateTimeParseException spelledOtherwise) {
                return Values.text(value);
            }
        });
    }

    /** The conversion gets a Long, a Double or a String. */
    private static ColumnReader reading(SqlType type, UnaryOperator<Object> conversion) {
        return ColumnReader.of(type, (result, column) -> {
            Object value = result.getObject(column);
            if (value instanceof byte[] bytes) {
                return conversion.apply(HexFormat.of().formatHex(bytes));
            }
            return value == null
                    ? null
                    : conversion.apply(value instanceof Integer small ? (Object) small.longValue() : value);
        });
    }

    @Override
    public Object parameter(Object value) {
        return value instanceof Temporal || value instanceof BigDecimal ? Values.text(value) : value;
    }

    /** A timestamp is compared as text, and only its date sorts before every spelling of it. */
    @Override
    public Object lowerBound(Object mark) {
        return mark instanceof LocalDateTime time
                ? time.toLocalDate()
                : mark instanceof BigDecimal number ? (Object) Math.nextDown(number.doubleValue()) : mark;
    }

    @Override
    public Optional<String> misfit(Object value) {
        return value instanceof Double number && number.isNaN()
                ? Optional.of("SQLite would make it null")
                : Optional.empty();
    }

    @Override
    public Fault fault(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 3, 8 -> Fault.RIGHTS;
            case 5, 6 -> Fault.BUSY;
            case 13 -> Fault.FULL;
            case 14, 26 -> Fault.CONNECTION;
            case 19 -> Fault.CONSTRAINT;
            default -> Fault.OTHER;
        };
    }

    @Override
    public String type(Sized column, List<Sized> table) {
        return column.isText() || column.longest() > EXACT_DIGITS
                ? "TEXT"
                : column.type().sql();
    }

    @Override
    public boolean hasSeveralWriters() {
        return false;
    }

    @Override
    public boolean locksLazily() {
        return false;
    }

    @Override
    public boolean fitsName(String name) {
        return true;
    }
}
