package org.starwright.connectors.vertica;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import org.starwright.database.ColumnReader;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** Vertica. Its driver turns a batch of inserts into a COPY, and marks each row that the server rejects. */
public final class VerticaConnector implements TargetConnector {
    private static final int MOST_NAME_BYTES = 128;

    /** Lengths are in bytes, of which a character takes up to four. */
    private static final int CHARACTER_BYTES = 4;

    private static final int SHORT_BYTES = 1000;
    private static final int MOST_VARCHAR_BYTES = 65_000;
    private static final int MOST_LONG_BYTES = 32_000_000;

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:vertica:");
    }

    /** The driver knows no java.time, so dates and times travel as text. */
    @Override
    public Object parameter(Object value) {
        return value instanceof Temporal ? Values.text(value) : value;
    }

    @Override
    public ColumnReader reader(ResultSetMetaData description, int index, ZoneId zone) throws SQLException {
        ColumnReader usual = ColumnReader.standard(description, index, zone);
        if (description.getColumnTypeName(index).equalsIgnoreCase("TimestampTz")) {
            return ColumnReader.instants(zone, (result, column) -> {
                Timestamp time = result.getTimestamp(column);
                return time == null ? null : time.toInstant().atOffset(ZoneOffset.UTC);
            });
        }
        return !usual.type().isMoment() ? usual : ColumnReader.of(usual.type(), ResultSet::getString);
    }

    @Override
    public Optional<String> misfit(Object value) {
        if (value.equals(Long.MIN_VALUE)) {
            return Optional.of("Vertica keeps that number for null");
        }
        return value instanceof String text
                        && text.length() > MOST_LONG_BYTES / CHARACTER_BYTES
                        && bytes(text) > MOST_LONG_BYTES
                ? Optional.of("Vertica holds at most " + MOST_LONG_BYTES + " bytes")
                : Optional.empty();
    }

    @Override
    public String type(Sized column, List<Sized> table) {
        if (!column.isText()) {
            return column.type().is(SqlType.Kind.DOUBLE)
                    ? "FLOAT"
                    : column.type().sql();
        }
        long bytes = column.longest() * CHARACTER_BYTES;
        return bytes <= MOST_VARCHAR_BYTES
                ? "VARCHAR(" + (bytes <= SHORT_BYTES ? SHORT_BYTES : MOST_VARCHAR_BYTES) + ")"
                : "LONG VARCHAR(" + Math.min(MOST_LONG_BYTES, 2 * Long.highestOneBit(bytes)) + ")";
    }

    @Override
    public boolean fitsName(String name) {
        return bytes(name) <= MOST_NAME_BYTES;
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    @Override
    public boolean canIndex(List<Sized> columns, List<Sized> table) {
        return columns.stream().allMatch(column -> column.longest() * CHARACTER_BYTES <= SHORT_BYTES);
    }

    @Override
    public boolean hasIndexes() {
        return false;
    }

    @Override
    public boolean commitsAtDdl() {
        return true;
    }

    /** Only the old names may have a schema. */
    @Override
    public String rename(Session session, List<Rename> renames) {
        return "ALTER TABLE %s RENAME TO %s"
                .formatted(
                        Sql.list(renames, rename -> session.name(rename.from())),
                        Sql.list(renames, rename -> session.name(rename.to().name())));
    }
}
