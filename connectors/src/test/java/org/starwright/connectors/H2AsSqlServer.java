package org.starwright.connectors;

import java.util.Map;
import java.util.Optional;
import org.starwright.connectors.sqlserver.SqlServerConnector;
import org.starwright.database.Session;

/** SQL Server's connector on H2's imitation of it, less the statements that H2 lacks. */
public final class H2AsSqlServer extends SqlServerConnector {
    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:h2:") && url.contains("MODE=MSSQLServer");
    }

    @Override
    public Optional<String> driver() {
        return Optional.empty();
    }

    @Override
    public Map<String, String> properties(boolean writing) {
        return Map.of();
    }

    @Override
    public void holdSnapshot(java.sql.Connection connection) {}

    @Override
    public void lock(Session session, String schema) {}

    @Override
    protected String collation() {
        return "";
    }
}
