package org.starwright.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the real tools, each in its own process, on a folder of published files. */
final class Consumers {
    static final Path FOLDER = Path.of("src/test/consumers").toAbsolutePath();

    private static final Path NODE_MODULES = Path.of(
            Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
            ".cache/starwright/consumers/node_modules");
    private static final List<Path> MONDRIAN = Stream.of(
                    "mondrian",
                    "olap4j",
                    "eigenbase-xom",
                    "eigenbase-properties",
                    "eigenbase-resgen",
                    "log4j-1.2",
                    "cup",
                    "commons-collections3",
                    "commons-lang",
                    "commons-io",
                    "commons-dbcp",
                    "commons-pool",
                    "commons-math",
                    "commons-logging",
                    "commons-vfs2",
                    "xercesImpl")
            .map(name -> Path.of("/usr/share/java", name + ".jar"))
            .toList();

    /** One question that a tool was asked, with the rows that it gave or the SQL that it made. Read from JSON. */
    public static final class Answer {
        public String model = "";
        public List<List<String>> by = List.of();
        public List<String> measures = List.of();
        public List<List<Object>> rows = List.of();
        public String sql = "";
    }

    private Consumers() {}

    static List<Answer> mondrian(Path published, String url, String driver) throws IOException, InterruptedException {
        require("Mondrian", MONDRIAN);
        String classPath = Stream.concat(
                        MONDRIAN.stream().map(Path::toString), Stream.of(System.getProperty("java.class.path")))
                .collect(Collectors.joining(File.pathSeparator));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return run(
                published,
                List.of(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Duser.timezone=UTC",
                        "-cp",
                        classPath,
                        FOLDER.resolve("AskMondrian.java").toString()),
                url,
                driver);
    }

    static List<Answer> cube(Path published) throws IOException, InterruptedException {
        require("Cube", List.of(NODE_MODULES.resolve("@cubejs-backend/schema-compiler")));
        return run(published, List.of("node", FOLDER.resolve("cube.js").toString()));
    }

    static List<Answer> malloy(Path published, Path warehouse) throws IOException, InterruptedException {
        require("Malloy", List.of(NODE_MODULES.resolve("@malloydata/db-duckdb")));
        return run(published, List.of("node", FOLDER.resolve("malloy.js").toString()), warehouse.toString());
    }

    private static void require(String tool, List<Path> files) {
        boolean installed = files.stream().allMatch(Files::exists);
        String message = tool + " is not installed. .ci/install/consumers.sh installs it.";
        if (!installed) {
            assertThat(System.getenv("CI")).as(message).isNotEqualTo("true");
            System.err.println("Skipped: " + message);
        }
        assumeTrue(installed, message);
    }

    private static List<Answer> run(Path published, List<String> program, String... arguments)
            throws IOException, InterruptedException {
        Path output = published.resolveSibling("answers.json");
        Path log = published.resolveSibling("tool.log");
        List<String> command = Stream.of(program, List.of(published.toString(), output.toString()), List.of(arguments))
                .flatMap(List::stream)
                .toList();
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "NODE_PATH",
                        NODE_MODULES.toString(),
                        "CUBEJS_TESSERACT_SQL_PLANNER",
                        "false",
                        "CUBEJS_TELEMETRY",
                        "false",
                        "TZ",
                        "UTC"));
        Process process = builder.start();
        boolean succeeded = process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
        process.destroyForcibly();
        assertThat(succeeded).as("%s", Files.readString(log)).isTrue();
        return JSON.std.listOfFrom(Answer.class, output.toFile());
    }
}
