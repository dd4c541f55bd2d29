package org.starwright.connectors;

import java.nio.file.Path;

/** No SQL Server runs here. This tries its types and DDL, and the batches that it shares with the others. */
class SqlServerOnH2Test extends ConnectorContract {
    @Override
    Server server() {
        return new Server() {
            @Override
            Place newPlace(Path project) {
                return withSchema("jdbc:h2:mem:" + newName() + ";MODE=MSSQLServer;DB_CLOSE_DELAY=-1", "sa", PASSWORD);
            }

            @Override
            String timestamp() {
                return "DATETIME2";
            }
        };
    }
}
