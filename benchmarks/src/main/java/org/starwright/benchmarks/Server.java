package org.starwright.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A server's process, which has printed its address on loopback. */
record Server(Process process, int port, String token) implements AutoCloseable {
    static Server studio(Workspace workspace) throws IOException {
        return start(
                workspace,
                List.of(workspace.module().resolveSibling("starwright").toString(), "serve", "--port", "0"));
    }

    /** An empty route, on the same libraries and with the same options for Java. */
    static Server emptyRoute(Workspace workspace) throws IOException {
        Path lib = workspace.libraries();
        Files.writeString(workspace.folder().resolve("EmptyRoute.java"), Resources.text("studio/EmptyRoute.java"));

        return start(
                workspace,
                List.of(
                        Processes.JAVA,
                        "@" + lib.resolve("java.options"),
                        "-cp",
                        lib + "/studio/*",
                        "EmptyRoute.java"));
    }

    private static Server start(Workspace workspace, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(workspace.folder().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String line =
                new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8)).readLine();
        if (line == null) {
            throw new IOException("no address from " + command);
        }
        return new Server(process, URI.create(line).getPort(), line.substring(line.indexOf('=') + 1));
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
