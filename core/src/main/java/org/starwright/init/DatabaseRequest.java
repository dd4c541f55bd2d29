package org.starwright.init;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.database.Session;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Connection;
import org.starwright.model.Secrets;

/**
 * The tables of a database that are to be modelled.
 *
 * @param passwordVariable the environment variable that holds the password
 * @param schema null for the connection's own
 * @param tables empty for all
 */
public record DatabaseRequest(
        String url,
        @Nullable String user,
        @Nullable String passwordVariable,
        @Nullable String schema,
        List<String> tables) {
    /** The connection as the model will have it. */
    public Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>(Map.of("url", url));
        Optional.ofNullable(user).ifPresent(name -> settings.put("user", name));
        Optional.ofNullable(passwordVariable)
                .ifPresent(name -> settings.put("password", new FlowText.FromEnvironment(name)));
        return settings;
    }

    /** Connects for reading. The subject starts the session's messages. */
    public Session open(Path project, String subject) {
        String password = passwordVariable == null ? null : System.getenv(passwordVariable);
        if (passwordVariable != null && (password == null || !passwordVariable.matches("\\w+"))) {
            throw StarwrightException.model(
                    null,
                    "--password-env names no environment variable that is set.",
                    "Give the variable's name, and not the password.");
        }
        if (!url.startsWith("jdbc:") || Secrets.hasPassword(url)) {
            throw StarwrightException.model(
                    null,
                    "--url takes a JDBC URL without a password, since it is written into the model.",
                    "Write it as jdbc:postgresql://HOST/DATABASE, and add --user NAME --password-env VARIABLE.");
        }
        Connection connection = new Connection(
                DatabaseTables.CONNECTION,
                Connection.anchored(url, project),
                user,
                password,
                null,
                Map.of(),
                new Position("--url", 0));
        return Session.forReading(
                new Session.Setting(project, ZoneOffset.UTC, new Secrets(Map.of(), List.of(connection))),
                connection,
                subject);
    }

    /** Whether a table is neither Starwright's own nor the database's. */
    public static boolean isUsersTable(String table) {
        return !table.matches("(_starwright|sqlite)_.*");
    }
}
