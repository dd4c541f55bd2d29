package org.starwright.connectors;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Assumptions;

/** A database server for tests. One that a test starts is private, on loopback, and stops with the tests' process. */
abstract class Server {
    /** The pom sets it. */
    static final String PASSWORD = System.getenv("TEST_SERVER_PASSWORD");

    private static final AtomicInteger NAMES = new AtomicInteger();

    /** A new, empty place on the server. */
    abstract Place newPlace(Path folder);

    /** Stops the server as a crash would. */
    void kill() {
        Assumptions.abort("This server cannot be killed.");
    }

    void start() {}

    /** A query that gives a row while a session waits for a lock. */
    String waiting() {
        return Assumptions.abort("This server cannot be killed.");
    }

    /** The statement that makes the user {@code reader}, who may connect and no more. */
    String createReader() {
        return Assumptions.abort("This server's users are not the tests' to make.");
    }

    /** The type for a column of timestamps. */
    String timestamp() {
        return "TIMESTAMP";
    }

    static String newName() {
        return "test_" + ProcessHandle.current().pid() + "_" + NAMES.incrementAndGet();
    }

    static Place withSchema(String url, String user, String password) {
        Place place = new Place(url, user, password, newName());
        place.execute("CREATE SCHEMA \"" + place.schema() + "\"");
        return place;
    }

    /** Skips the test, unless this is a CI run. */
    static void requireInstalled(boolean installed, String debianPackage) {
        String message = "The Debian package " + debianPackage + " is not installed.";
        if (!installed && "true".equals(System.getenv("CI"))) {
            throw new AssertionError(message);
        }
        if (!installed) {
            System.err.println("Skipped: " + message);
            Assumptions.abort(message);
        }
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A folder that is removed, and this server killed, when the tests end. */
    final Path ownFolder() {
        try {
            Path folder = Files.createTempDirectory("starwright-server-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                kill();
                try {
                    PathUtils.deleteDirectory(folder);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Process launch(Path log, Object... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().put("PGPASSWORD", PASSWORD);
        try {
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("Waited in vain for " + what);
            }
            java.util.concurrent.locks.LockSupport.parkNanos(
                    Duration.ofMillis(20).toNanos());
        }
    }

    /** A schema, or a whole database if the schema is empty. In its SQL, {@code @} stands for the schema. */
    record Place(String url, String user, String password, String schema) {
        java.sql.Connection connect() throws SQLException {
            java.sql.Connection connection = DriverManager.getConnection(
                    url.startsWith("jdbc:mysql:")
                            ? url + (url.contains("?") ? "&" : "?") + "permitMysqlScheme&allowPublicKeyRetrieval=true"
                            : url,
                    user,
                    password);
            if (url.matches("jdbc:(mariadb|mysql).*")) {
                try (Statement statement = connection.createStatement()) {
                    statement.execute("SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES'");
                }
            }
            return connection;
        }

        String sql(String text) {
            return text.replace("@", schema.isEmpty() ? "" : "\"" + schema + "\".");
        }

        void execute(String... statements) {
            try (java.sql.Connection connection = connect();
                    Statement statement = connection.createStatement()) {
                for (String text : statements) {
                    statement.execute(sql(text));
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        /** Each row as the driver's texts. */
        List<List<String>> rows(String query) {
            try (java.sql.Connection connection = connect();
                    Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(sql(query))) {
                List<List<String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row);
                }
                return rows;
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        }

        /** Each row with its values joined by {@code |}. */
        List<String> lines(String query) {
            return rows(query).stream().map(row -> String.join("|", row)).toList();
        }

        /** The connection as the model has it. */
        String connection() {
            return "{ url: '%s', user: '%s', password: '%s' }"
                    .formatted(url, user, password)
                    .replace("user: '', ", "");
        }

        /** The start of a target's entry. */
        String target(String connection) {
            return "connection: " + connection + (schema.isEmpty() ? "" : ", schema: " + schema);
        }

        String table(String name) {
            return schema.isEmpty() ? name : schema + "." + name;
        }
    }
}
