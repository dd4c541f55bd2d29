package org.starwright.connectors.mariadb;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.database.ColumnReader;
import org.starwright.database.Fault;
import org.starwright.database.Limits;
import org.starwright.database.Session;
import org.starwright.database.TargetConnector;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** MariaDB and MySQL, both through MariaDB's driver, which sends a batch of inserts in bulk. */
public final class MariadbConnector implements TargetConnector {
    private static final int MOST_NAME_CHARACTERS = 64;
    private static final int SHORT_TEXT = 255;

    /** A row holds 65,535 bytes besides its long texts, and a short text counts as 1,022. */
    private static final int MOST_SHORT_TEXTS = 50;

    private static final int MOST_INDEX_BYTES = 3072;

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:");
    }

    @Override
    public Optional<String> driver() {
        return Optional.of("org.mariadb.jdbc.Driver");
    }

    @Override
    public String url(String written) {
        // Without a logging library, the driver would print each failure that it also throws.
        System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
        return written.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
    }

    @Override
    public Map<String, String> properties(boolean writing) {
        // Without TLS, MySQL takes a password only under its own public key.
        return Map.of(
                "allowPublicKeyRetrieval",
                "true",
                "tinyInt1isBit",
                "false",
                "yearIsDateType",
                "false",
                "allowLocalInfile",
                "false");
    }

    @Override
    public List<String> setUp(ZoneId zone, boolean writing) {
        String common = "SET time_zone = '+00:00', lock_wait_timeout = 60, net_write_timeout = 3600";
        return writing
                ? List.of(
                        common + ", sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO'",
                        // Lets a sync that has waited for the lock see what its holder wrote.
                        "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED")
                : List.of(common, "SET SESSION TRANSACTION READ ONLY");
    }

    @Override
    public void holdSnapshot(java.sql.Connection connection) throws SQLException {
        connection.setTransactionIsolation(java.sql.Connection.TRANSACTION_REPEATABLE_READ);
    }

    @Override
    public ColumnReader reader(ResultSetMetaData description, int index, ZoneId zone) throws SQLException {
        return switch (description.getColumnTypeName(index)) {
            case "BIGINT UNSIGNED" -> ColumnReader.decimal(20, 0);
            case "YEAR" -> ColumnReader.INTEGER;
            case "BIT" ->
                description.getPrecision(index) > 1
                        ? ColumnReader.INTEGER
                        : ColumnReader.of(SqlType.BOOLEAN, ResultSet::getBoolean);
            case "TIMESTAMP" ->
                ColumnReader.instants(zone, (result, column) -> {
                    LocalDateTime time = result.getObject(column, LocalDateTime.class);
                    return time == null ? null : time.atOffset(ZoneOffset.UTC);
                });
            default -> ColumnReader.standard(description, index, zone);
        };
    }

    @Override
    public Object parameter(Object value) {
        return value instanceof OffsetDateTime instant
                ? instant.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
                : value;
    }

    @Override
    public Optional<String> misfit(Object value) {
        return Limits.finiteAndFourDigitYears(value);
    }

    @Override
    public Fault fault(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 1044, 1142, 1143, 1227 -> Fault.RIGHTS;
            case 3, 1021, 1114 -> Fault.FULL;
            case 1205 -> Fault.BUSY;
            case 1049, 1927 -> Fault.CONNECTION;
            default -> Fault.ofState(failure);
        };
    }

    @Override
    public String type(Sized column, List<Sized> table) {
        return switch (column.type().kind()) {
            case TEXT, UNTYPED, OTHER -> isShort(column, table) ? "VARCHAR(" + SHORT_TEXT + ")" : "LONGTEXT";
            case TIMESTAMP -> "DATETIME(6)";
            case TIME -> "TIME(6)";
            default -> column.type().sql();
        };
    }

    private static boolean isShort(Sized column, List<Sized> table) {
        return column.longest() <= SHORT_TEXT
                && table.stream().filter(Sized::isText).limit(MOST_SHORT_TEXTS).anyMatch(column::equals);
    }

    @Override
    public boolean fitsName(String name) {
        return name.length() <= MOST_NAME_CHARACTERS;
    }

    @Override
    public boolean canIndex(List<Sized> columns, List<Sized> table) {
        return columns.stream().allMatch(column -> !column.isText() || isShort(column, table))
                && columns.stream()
                                .mapToInt(column -> column.isText() ? 4 * SHORT_TEXT : 20)
                                .sum()
                        <= MOST_INDEX_BYTES;
    }

    /** The usual collations take 'a', 'A' and 'a ' for one key. */
    @Override
    public String tableOptions(Session session) {
        boolean isMysql = session.call(connection ->
                !connection.getMetaData().getDatabaseProductVersion().contains("MariaDB"));
        return " ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4 COLLATE "
                + (isMysql ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin");
    }

    @Override
    public void lock(Session session, String schema) {
        if (!session.texts("SELECT GET_LOCK(?, 60)", "starwright " + schema.hashCode())
                .equals(List.of(List.of("1")))) {
            throw session.failure(
                    new SQLException("another run has been writing to " + schema + " for a minute", "40001"));
        }
    }

    /** A subquery in a DELETE would be run again for each of the table's rows. */
    @Override
    public String deleteMatching(String table, String keys, List<String> columns) {
        return "DELETE %1$s FROM %1$s JOIN %2$s USING (%3$s)".formatted(table, keys, String.join(", ", columns));
    }

    @Override
    public boolean commitsAtDdl() {
        return true;
    }

    @Override
    public String rename(Session session, List<Rename> renames) {
        return "RENAME TABLE "
                + Sql.list(renames, rename -> session.name(rename.from()) + " TO " + session.name(rename.to()));
    }
}
