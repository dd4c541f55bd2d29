package org.starwright.connectors.sqlserver;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.database.ColumnReader;
import org.starwright.database.Fault;
import org.starwright.database.Limits;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.engine.TableName;

/** SQL Server. Its driver turns a batch of inserts into a bulk copy. */
public class SqlServerConnector implements TargetConnector {
    private static final int MOST_NAME_CHARACTERS = 128;

    /** Lengths are in UTF-16 units, of which a character takes up to two. A clustered key holds 900 bytes. */
    private static final int SHORT_TEXT = 200;

    private static final int MEDIUM_TEXT = 2000;
    private static final int DATETIMEOFFSET = -155;

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:sqlserver:");
    }

    @Override
    public Optional<String> driver() {
        return Optional.of("com.microsoft.sqlserver.jdbc.SQLServerDriver");
    }

    /** Left alone, a bulk copy skips constraints and triggers, and puts defaults in place of nulls. */
    @Override
    public Map<String, String> properties(boolean writing) {
        return Map.of(
                "applicationName", "starwright",
                "lockTimeout", "60000",
                "sendTimeAsDatetime", "false",
                "useBulkCopyForBatchInsert", "true",
                "bulkCopyForBatchInsertCheckConstraints", "true",
                "bulkCopyForBatchInsertFireTriggers", "true",
                "bulkCopyForBatchInsertKeepIdentity", "true",
                "bulkCopyForBatchInsertKeepNulls", "true");
    }

    /** A snapshot must be allowed by the database. Without it, only locks keep the tables still. */
    @Override
    public void holdSnapshot(java.sql.Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("""
                    IF EXISTS (SELECT 1 FROM sys.databases WHERE database_id = DB_ID() AND snapshot_isolation_state = 1)
                        SET TRANSACTION ISOLATION LEVEL SNAPSHOT
                    ELSE
                        SET TRANSACTION ISOLATION LEVEL SERIALIZABLE""");
        }
    }

    @Override
    public ColumnReader reader(ResultSetMetaData description, int index, ZoneId zone) throws SQLException {
        return description.getColumnType(index) == DATETIMEOFFSET
                ? ColumnReader.instants(zone, (result, column) -> result.getObject(column, OffsetDateTime.class))
                : ColumnReader.standard(description, index, zone);
    }

    @Override
    public Optional<String> misfit(Object value) {
        return Limits.finiteAndFourDigitYears(value);
    }

    @Override
    public Fault fault(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 18456 -> Fault.LOGIN;
            case 229, 230, 262, 2760 -> Fault.RIGHTS;
            case 1101, 1105, 9002 -> Fault.FULL;
            case 1222 -> Fault.BUSY;
            default -> Fault.ofState(failure);
        };
    }

    @Override
    public String type(Sized column, List<Sized> table) {
        return switch (column.type().kind()) {
            case TEXT, UNTYPED, OTHER ->
                "NVARCHAR(%s)%s"
                        .formatted(
                                column.longest() <= SHORT_TEXT
                                        ? 2 * SHORT_TEXT
                                        : column.longest() <= MEDIUM_TEXT ? 2 * MEDIUM_TEXT : "MAX",
                                collation());
            case DOUBLE -> "FLOAT(53)";
            case BOOLEAN -> "BIT";
            case TIMESTAMP -> "DATETIME2(6)";
            case TIME -> "TIME(6)";
            default -> column.type().sql();
        };
    }

    /** The usual collations take 'a' and 'A' for one key. */
    protected String collation() {
        return " COLLATE Latin1_General_100_BIN2";
    }

    @Override
    public boolean fitsName(String name) {
        return name.length() <= MOST_NAME_CHARACTERS;
    }

    @Override
    public boolean canIndex(List<Sized> columns, List<Sized> table) {
        return columns.stream().filter(Sized::isText).mapToLong(Sized::longest).sum() <= SHORT_TEXT;
    }

    @Override
    public void lock(Session session, String schema) {
        session.execute("""
                DECLARE @result INT;
                EXEC @result = sp_getapplock @Resource = ?, @LockMode = 'Exclusive', @LockOwner = 'Session';
                IF @result < 0 THROW 50000, 'Another run is writing to this schema.', 1""", List.of("starwright " + schema));
    }

    @Override
    public String dropIndex(Session session, TableName table, String index) {
        return "DROP INDEX %s ON %s".formatted(session.name(index), session.name(table));
    }

    @Override
    public Optional<String> retype(String table, String column, String type) {
        return Optional.of(
                "ALTER TABLE %1$s DROP COLUMN %2$s; ALTER TABLE %1$s ADD %2$s %3$s".formatted(table, column, type));
    }
}
