package org.starwright.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.starwright.api.ProjectOptions;
import org.starwright.api.StudioServer;
import org.starwright.error.StarwrightException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = {
            "Open the studio and the HTTP API.",
            "It listens on this machine alone, and prints the address to open, which holds its token. Set"
                    + " STARWRIGHT_TOKEN to keep one token between starts. Ctrl-C ends it."
        },
        footer = {"  starwright serve", "  starwright serve --port 0    Take any free port"})
final class ServeCommand extends Subcommand {
    private static final Duration POLL = Duration.ofMillis(100);

    @Option(names = "--port", order = 10, paramLabel = "N", description = "The port to listen on. Default: 7827.")
    private int port = 7827;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    void execute(Invocation invocation) {
        StudioServer server = ServiceLoader.load(StudioServer.class, studioLibraries())
                .findFirst()
                .orElseThrow(() -> StarwrightException.system(
                        "This installation lacks the studio.", "Install Starwright again.", null));
        ProjectOptions options = new ProjectOptions(
                command.findOption("--env").getValue(),
                command.findOption("--set").getValue(),
                List.of(),
                false);
        try (StudioServer.Running studio =
                server.start(directory(invocation), options, port, System.getenv("STARWRIGHT_TOKEN"))) {
            invocation.results().line(studio.address());
            invocation.results().close();
            while (!invocation.isCancelled()) {
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    /** They lie in the folder {@code studio} beside this program's jar, where they slow no other command. */
    private static ClassLoader studioLibraries() {
        ClassLoader parent = ServeCommand.class.getClassLoader();
        try {
            URL program =
                    ServeCommand.class.getProtectionDomain().getCodeSource().getLocation();
            Path folder = Path.of(program.toURI()).resolveSibling("studio");
            if (!Files.isDirectory(folder)) {
                return parent;
            }
            try (Stream<Path> jars = Files.list(folder)) {
                return new URLClassLoader(jars.sorted().map(ServeCommand::url).toArray(URL[]::new), parent);
            }
        } catch (IOException | URISyntaxException e) {
            throw StarwrightException.system("The studio's libraries cannot be read: " + e, null, e);
        }
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
