package org.starwright.connectors;

import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The contract on a server of your own, such as SQL Server or Vertica. It leaves schemas named {@code test_*} there. */
@EnabledIfEnvironmentVariable(named = "STARWRIGHT_TEST_URL", matches = "jdbc:.*")
class GivenServerTest extends ConnectorContract {
    private final String url = System.getenv("STARWRIGHT_TEST_URL");

    @Override
    Server server() {
        return new Server() {
            @Override
            Place newPlace(Path project) {
                return withSchema(
                        url, System.getenv("STARWRIGHT_TEST_USER"), System.getenv("STARWRIGHT_TEST_PASSWORD"));
            }

            @Override
            String timestamp() {
                return url.startsWith("jdbc:sqlserver")
                        ? "DATETIME2"
                        : url.matches("jdbc:m(ariadb|ysql).*") ? "DATETIME" : "TIMESTAMP";
            }
        };
    }
}
