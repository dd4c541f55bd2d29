package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The release archive, unpacked once for all the tests that start real processes. */
final class Installation {
    private static final Path ARCHIVE = Path.of(System.getProperty("archive"));
    private static final Path PLACE = ARCHIVE.resolveSibling("unpacked release");

    static final Path ROOT = unpack();
    static final String LAUNCHER = ROOT.resolve("starwright").toString();

    private Installation() {}

    private static Path unpack() {
        try {
            FileUtils.deleteDirectory(PLACE.toFile());
            Path root = PLACE.resolve(ARCHIVE.getFileName().toString().replace(".zip", ""));
            succeed(process(Files.createDirectories(PLACE), "unzip", "-q", ARCHIVE.toString()));
            succeed(process(root, "./starwright", "--version"));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A process whose messages come with its output, and that leaves nothing in the user's cache. */
    static ProcessBuilder process(Path folder, String... command) {
        ProcessBuilder process =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        process.environment()
                .put("XDG_CACHE_HOME", ARCHIVE.resolveSibling("cache").toString());
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return process;
    }

    static ProcessBuilder starwright(Path folder, String... words) {
        return process(
                folder, Stream.concat(Stream.of(LAUNCHER), Stream.of(words)).toArray(String[]::new));
    }

    static Outcome finish(Process process) throws IOException {
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(said).doesNotContainPattern("(?m)^\\s+at [\\w.$/]+\\(");
        return new Outcome(process.onExit().join().exitValue(), said, "");
    }

    static String succeed(ProcessBuilder process) throws IOException {
        Outcome outcome = finish(process.start());
        assertThat(outcome.status())
                .as("%s: %s", process.command(), outcome.said())
                .isZero();
        return outcome.said();
    }

    /** Whether Linux lets a test have mounts and a network of its own. */
    static boolean hasNamespaces() throws IOException {
        return finish(process(PLACE, "sh", "-c", "unshare -rmn true").start()).status() == 0;
    }
}
