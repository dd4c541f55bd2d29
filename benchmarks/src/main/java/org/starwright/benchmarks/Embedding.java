package org.starwright.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A program that embeds the Java API, on the launcher's libraries but with Java's default settings. */
final class Embedding {
    private static final Set<String> COMMANDS = Set.of("run", "plan", "undo", "check");

    private Embedding() {}

    static boolean takes(List<String> arguments) {
        return COMMANDS.contains(arguments.get(0));
    }

    /** The command line that starts it, once it has been compiled. */
    static List<String> command(Workspace workspace) throws IOException {
        Path folder =
                Files.createDirectories(workspace.folder().toAbsolutePath().resolve(".api"));
        String classes;
        try (Stream<Path> files = Files.list(workspace.libraries())) {
            classes = Stream.concat(files.filter(file -> file.toString().endsWith(".jar")), Stream.of(folder))
                    .map(file -> file.toAbsolutePath().toString())
                    .collect(Collectors.joining(File.pathSeparator));
        }
        Path source = folder.resolve("ThroughApi.java");
        if (!Files.exists(source)) {
            Files.writeString(source, Resources.text("api/ThroughApi.java"));
            if (ToolProvider.getSystemJavaCompiler()
                            .run(null, null, null, "-proc:none", "-cp", classes, source.toString())
                    != 0) {
                throw new IOException("cannot compile " + source);
            }
        }
        return List.of(Processes.JAVA, "-cp", classes, "ThroughApi");
    }
}
