package org.starwright.connectors;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Debian's MariaDB, with its default collation, which disregards case. */
final class MariadbServer extends Server {
    static final MariadbServer SHARED = new MariadbServer();

    private static final Path PROGRAM = Path.of("/usr/sbin/mariadbd");

    private final int port = freePort();
    private final Place root = new Place("jdbc:mariadb://127.0.0.1:" + port + "/", "starwright", PASSWORD, "");
    private Path folder;
    private Process process;

    @Override
    Place newPlace(Path project) {
        start();
        return withSchema(root.url(), root.user(), PASSWORD);
    }

    @Override
    void start() {
        requireInstalled(Files.exists(PROGRAM), "mariadb-server");
        String user = "--user=" + System.getProperty("user.name");
        if (folder == null) {
            folder = ownFolder();
            launch(
                            folder.resolve("log"),
                            "mariadb-install-db",
                            "--no-defaults",
                            "--datadir=" + folder.resolve("data"),
                            user,
                            "--skip-test-db",
                            "--innodb-log-file-size=8M")
                    .onExit()
                    .join();
            TestProject.write(
                    folder.resolve("init.sql"),
                    "GRANT ALL ON *.* TO starwright@'127.0.0.1' IDENTIFIED BY '" + PASSWORD + "';\n");
        }
        if (process == null) {
            process = launch(
                    folder.resolve("log"),
                    PROGRAM,
                    "--no-defaults",
                    user,
                    "--datadir=" + folder.resolve("data"),
                    "--socket=" + folder.resolve("socket"),
                    "--init-file=" + folder.resolve("init.sql"),
                    "--bind-address=127.0.0.1",
                    "--port=" + port,
                    "--skip-name-resolve",
                    "--innodb-log-file-size=8M",
                    "--character-set-server=utf8mb4");
            await("MariaDB to start", this::answers);
        }
    }

    private boolean answers() {
        try {
            root.connect().close();
            return true;
        } catch (SQLException notYet) {
            return false;
        }
    }

    @Override
    void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    @Override
    String waiting() {
        return "SELECT 1 FROM information_schema.processlist WHERE info LIKE 'DELETE%starwright_tables%' OR info LIKE 'RENAME%'";
    }

    @Override
    String createReader() {
        return "CREATE USER reader IDENTIFIED BY '" + PASSWORD + "'";
    }

    @Override
    String timestamp() {
        return "DATETIME";
    }
}
