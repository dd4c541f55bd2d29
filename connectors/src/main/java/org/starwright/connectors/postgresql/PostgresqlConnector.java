package org.starwright.connectors.postgresql;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongToIntFunction;
import org.starwright.database.ColumnReader;
import org.starwright.database.Fault;
import org.starwright.database.Selection;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.RowSink;
import org.starwright.engine.TableName;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** PostgreSQL. Its DDL is transactional, so a whole sync is one transaction. */
public final class PostgresqlConnector implements TargetConnector {
    private static final int MOST_NAME_BYTES = 63;

    /** A B-tree entry holds about 2,700 bytes, and a character takes up to four. */
    private static final int MOST_INDEXED_CHARACTERS = 600;

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:postgresql:");
    }

    @Override
    public Optional<String> driver() {
        return Optional.of("org.postgresql.Driver");
    }

    @Override
    public Map<String, String> properties(boolean writing) {
        return Map.of(
                "ApplicationName",
                "starwright",
                "assumeMinServerVersion",
                "10",
                "tcpKeepAlive",
                "true",
                "reWriteBatchedInserts",
                "true",
                // Lets text go into a column of any type, such as uuid.
                "stringtype",
                "unspecified");
    }

    @Override
    public List<String> setUp(ZoneId zone, boolean writing) {
        String name = zone.normalized() instanceof ZoneOffset offset
                ? "INTERVAL '" + offset.getTotalSeconds() + " seconds'"
                : "'" + zone.getId() + "'";
        return List.of("SET TIME ZONE " + name + "; SET lock_timeout = '60s'"
                + (writing
                        // A sync must see what the lock's last holder wrote, and the work tables that others fill for
                        // it.
                        ? "; SET default_transaction_isolation = 'read committed'"
                        : "; SET default_transaction_read_only = on"));
    }

    @Override
    public void holdSnapshot(java.sql.Connection connection) throws SQLException {
        connection.setTransactionIsolation(java.sql.Connection.TRANSACTION_REPEATABLE_READ);
    }

    @Override
    public void allowIdling(Session session) {
        session.execute("SET idle_in_transaction_session_timeout = 0");
    }

    /** Not every server that speaks this protocol has the function, and not every user may call it. */
    @Override
    public Optional<String> shareSnapshot(Session session) {
        if (session.texts(
                        "SELECT 1 FROM pg_proc WHERE proname = 'pg_export_snapshot' AND has_function_privilege(oid, 'EXECUTE')")
                .isEmpty()) {
            return Optional.empty();
        }
        String name = session.texts("SELECT pg_export_snapshot()").get(0).get(0);
        return Optional.of("SET TRANSACTION SNAPSHOT " + Sql.literal(name));
    }

    @Override
    public List<String> divide(Session session, Selection selection, LongToIntFunction shares) {
        return BlockRanges.of(session, selection, shares);
    }

    @Override
    public ColumnReader reader(ResultSetMetaData description, int index, ZoneId zone) throws SQLException {
        return switch (description.getColumnTypeName(index)) {
            case "timestamptz" ->
                ColumnReader.instants(zone, (result, column) -> result.getObject(column, OffsetDateTime.class));
            case "timetz", "money", "bit" -> ColumnReader.TEXT;
            default -> ColumnReader.standard(description, index, zone);
        };
    }

    @Override
    public Optional<String> misfit(Object value) {
        return value instanceof String text && text.indexOf(0) >= 0
                ? Optional.of("PostgreSQL has no character 0")
                : Optional.empty();
    }

    @Override
    public Fault fault(SQLException failure) {
        return switch (String.valueOf(failure.getSQLState())) {
            case "53100" -> Fault.FULL;
            case "55P03" -> Fault.BUSY;
            case "57P01", "57P02", "57P03", "3D000" -> Fault.CONNECTION;
            default -> Fault.ofState(failure);
        };
    }

    @Override
    public String type(Sized column, List<Sized> table) {
        return switch (column.type().kind()) {
            case TEXT, UNTYPED, OTHER -> "TEXT";
            case DOUBLE -> "DOUBLE PRECISION";
            default -> column.type().sql();
        };
    }

    @Override
    public boolean fitsName(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length <= MOST_NAME_BYTES;
    }

    @Override
    public boolean canIndex(List<Sized> columns, List<Sized> table) {
        return columns.stream().mapToLong(Sized::longest).sum() <= MOST_INDEXED_CHARACTERS;
    }

    @Override
    public boolean indexesLinks() {
        return false;
    }

    @Override
    public String rangeIndexMethod() {
        return " USING brin";
    }

    @Override
    public boolean loadsPacked() {
        return true;
    }

    @Override
    public boolean addsKeyAfterLoad() {
        return true;
    }

    @Override
    public void lock(Session session, String schema) {
        session.texts("SELECT pg_advisory_xact_lock(?)", (long) ("starwright " + schema).hashCode());
    }

    @Override
    public Optional<String> retype(String table, String column, String type) {
        return Optional.of("ALTER TABLE %s ALTER COLUMN %s TYPE %s USING NULL".formatted(table, column, type));
    }

    @Override
    public void load(Session session, TableName table, List<Column> columns, boolean fresh, Consumer<RowSink> rows) {
        BinaryCopy.run(session, table, columns, fresh, rows);
    }
}
