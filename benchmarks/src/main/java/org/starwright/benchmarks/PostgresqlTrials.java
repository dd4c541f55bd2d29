package org.starwright.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.starwright.benchmarks.Trial.Check;

/** The star's two days at a tenth of the scale, each into a new PostgreSQL server with default settings. */
final class PostgresqlTrials {
    private static final Check COPIES = Check.of("star", "postgresql");

    static final Trial COPY = new Trial("psql-copy", served(PostgresqlTrials::copy), Check.NONE);
    static final Trial FIRST_LOAD = new Trial("postgresql-first-load", served(PostgresqlTrials::firstLoad), COPIES);
    static final Trial DAY_2 = new Trial("postgresql-day-2", served(PostgresqlTrials::secondDay), COPIES);

    record Server(Workspace workspace, Path folder, int port, String password) {
        Measurement script(Object... arguments) throws IOException {
            List<String> command = new ArrayList<>(List.of(
                    "env",
                    "PGPASSWORD=" + password,
                    workspace
                            .module()
                            .toAbsolutePath()
                            .resolveSibling("scripts/postgresql")
                            .toString()));
            Stream.of(arguments).map(Object::toString).forEach(command::add);
            return Processes.measure(workspace.folder(), command, 0);
        }

        Measurement psql(String name) throws IOException {
            Files.writeString(workspace.folder().resolve("psql.sql"), Resources.text("postgresql/" + name + ".sql"));
            return script("psql", port, "-f", "psql.sql");
        }
    }

    interface Served {
        Measurement measure(Server server) throws IOException;
    }

    private PostgresqlTrials() {}

    static Trial.Procedure served(Served procedure) {
        return workspace -> {
            // The server's user may not be able to enter the checkout.
            Path folder = Files.createTempDirectory("starwright-postgresql-");
            Server server = new Server(
                    workspace.at(workspace.scale().movePointLeft(1)),
                    folder,
                    freePort(),
                    UUID.randomUUID().toString());
            server.script("start", folder, server.port());
            try {
                return procedure.measure(server);
            } finally {
                server.script("kill", folder);
                new Workspace(workspace.module(), folder, workspace.scale()).delete();
            }
        };
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static Measurement copy(Server server) throws IOException {
        server.workspace().inputs("day1/customers.csv", "day1/products.csv", "day1/sales.csv");
        return server.psql("copy");
    }

    private static Measurement load(Server server) throws IOException {
        Workspace workspace = server.workspace()
                .inputs("ref/countries.csv", "ref/spellings.csv", "day1/products.csv")
                .input("day1/customers.csv", "in/customers.csv", "seen/first.csv")
                .input("day1/sales.csv", "in/sales1.csv");
        Files.writeString(
                workspace.folder().resolve("starwright.yaml"),
                Resources.text("models/star.yaml")
                        + Resources.text("postgresql/target.yaml").formatted(server.port(), server.password()));
        return workspace.starwright("run", "--as-of", "2025-12-31 23:00:00");
    }

    private static Measurement firstLoad(Server server) throws IOException {
        Measurement measurement = load(server);
        server.psql("read-back");
        return measurement;
    }

    private static Measurement secondDay(Server server) throws IOException {
        load(server);
        Measurement measurement = server.workspace()
                .input("day2/customers.csv", "in/customers.csv", "seen/second.csv")
                .input("day2/sales.csv", "in/sales2.csv")
                .starwright("run", "--as-of", "2026-01-03");
        server.psql("read-back");
        return measurement;
    }
}
