package org.starwright.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A private server on loopback, run by {@code scripts/postgresql}. */
public final class PostgresqlServer implements AutoCloseable {
    public static final String USER = "starwright";

    /** The pom sets it. */
    public static final String PASSWORD_VARIABLE = "CASE_SECRET";

    private static final int NOT_INSTALLED = 3;

    private final Path folder = Files.createTempDirectory("starwright-server-");
    private final int port;

    /** Skips the test if PostgreSQL is not installed, unless this is a CI run. */
    public PostgresqlServer() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        int status = script("start", folder.toString(), String.valueOf(port), "-c fsync=off");
        if (status != 0) {
            FileUtils.deleteDirectory(folder.toFile());
        }
        assumeFalse(status == NOT_INSTALLED && System.getenv("CI") == null, "postgresql is not installed");
        assertThat(status).as("the status of scripts/postgresql").isZero();
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    private static int script(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of("../scripts/postgresql"), Stream.of(arguments))
                                .toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("PGPASSWORD", System.getenv(PASSWORD_VARIABLE));
        return builder.start().onExit().join().exitValue();
    }

    @Override
    public void close() throws IOException {
        script("kill", folder.toString());
        FileUtils.deleteDirectory(folder.toFile());
    }
}
