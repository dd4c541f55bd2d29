package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/** A private server on loopback, run by {@code scripts/postgresql}. */
final class PostgresqlMart implements Mart, AutoCloseable {
    private static final int NOT_INSTALLED = 3;

    private final String password = UUID.randomUUID().toString();
    private final Path folder = Files.createTempDirectory("starwright-server-");
    private final int port;

    PostgresqlMart() throws IOException, SQLException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Outcome started = script("start", folder.toString(), Integer.toString(port), "-c fsync=off");
        assumeTrue(started.status() != NOT_INSTALLED || "true".equals(System.getenv("CI")), started.said());
        assertThat(started.status()).as(started.said()).isZero();
        execute("CREATE DATABASE mart");
    }

    private Outcome script(String... arguments) throws IOException {
        ProcessBuilder script = Installation.process(Path.of(".."), "scripts/postgresql");
        script.command().addAll(List.of(arguments));
        script.environment().put("PGPASSWORD", password);
        return Installation.finish(script.start());
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:%s/%s?user=starwright&password=%s".formatted(port, database, password);
    }

    private void execute(String... statements) throws SQLException {
        try (Connection server = DriverManager.getConnection(url("postgres"));
                Statement statement = server.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    @Override
    public String url() {
        return url("mart");
    }

    /** A killed process may have sent a commit that the server is still making, so its session must end first. */
    @Override
    public Map<String, List<String>> tables(Path project) throws SQLException {
        execute("SET statement_timeout = '60s'", """
                DO $$ BEGIN
                  WHILE EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'starwright') LOOP
                    PERFORM pg_sleep(0.02), pg_stat_clear_snapshot();
                  END LOOP;
                END $$""");
        return Holdings.tables(
                url(),
                new Properties(),
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^_starwright'");
    }

    @Override
    public void save() throws SQLException {
        execute("CREATE DATABASE saved TEMPLATE mart");
    }

    @Override
    public void putBack() throws SQLException {
        execute("DROP DATABASE mart WITH (FORCE)", "CREATE DATABASE mart TEMPLATE saved");
    }

    @Override
    public void close() throws IOException {
        script("kill", folder.toString());
        PathUtils.deleteDirectory(folder);
    }
}
