package org.starwright.connectors;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Run by {@code scripts/postgresql}. */
final class PostgresqlServer extends Server {
    static final PostgresqlServer SHARED = new PostgresqlServer();

    private static final int NOT_INSTALLED = 3;

    private final int port = freePort();
    private Path folder;
    private boolean running;

    @Override
    Place newPlace(Path project) {
        start();
        return withSchema("jdbc:postgresql://127.0.0.1:" + port + "/postgres", "starwright", PASSWORD);
    }

    @Override
    void start() {
        if (folder == null) {
            folder = ownFolder();
        }
        if (!running) {
            int status = script("start", folder, port, "-c fsync=off");
            requireInstalled(status != NOT_INSTALLED, "postgresql");
            running = status == 0;
        }
    }

    @Override
    void kill() {
        if (running) {
            script("kill", folder);
            running = false;
        }
    }

    private int script(Object... arguments) {
        return launch(
                        folder.resolve("script.log"),
                        Stream.concat(Stream.of("../scripts/postgresql"), Stream.of(arguments))
                                .toArray())
                .onExit()
                .join()
                .exitValue();
    }

    @Override
    String waiting() {
        return "SELECT 1 FROM pg_locks WHERE NOT granted";
    }

    @Override
    String createReader() {
        return "CREATE USER reader PASSWORD '" + PASSWORD + "'";
    }
}
