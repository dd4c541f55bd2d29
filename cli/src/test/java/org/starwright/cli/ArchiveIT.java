package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive as a stranger gets it, under a path with a space. */
class ArchiveIT {
    @TempDir
    private Path folder;

    @Test
    void runsTheExampleReadOnlyWithNothingButJavaAndNoNetwork() throws IOException {
        assumeTrue(Installation.hasNamespaces(), "Taking the network away takes Linux's user namespaces.");
        FileUtils.copyDirectory(
                Installation.ROOT.resolve("examples/retail").toFile(),
                folder.resolve("my shop").toFile());
        String script = """
                set -e
                mount --bind "$1" "$1"
                mount -o remount,bind,ro "$1"
                ! env -i JAVA_HOME="$JAVA_HOME" PATH=/nowhere "$1/starwright" run -p "$1/examples/retail"
                env -i JAVA_HOME="$JAVA_HOME" PATH=/nowhere "$1/starwright" run -p 'my shop'""";

        assertThat(Installation.succeed(Installation.process(
                        folder, "unshare", "-rmn", "sh", "-c", script, "sh", Installation.ROOT.toString())))
                .contains("Read-only file system", "Copy the project", "Run 1 is done");
    }

    @Test
    void startsFromItsClassArchiveThroughALink() throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), folder.relativize(Path.of(Installation.LAUNCHER)));
        ProcessBuilder process = Installation.process(folder, "./link", "--version");
        process.environment().put("JAVA_OPTS", "-Xlog:class+load");

        assertThat(Installation.succeed(process))
                .containsPattern("org.starwright.cli.Shell source: shared objects file");
    }

    @Test
    void startsTheStudio() throws IOException {
        Process studio = Installation.starwright(folder, "serve", "--port", "0").start();
        try (BufferedReader said = studio.inputReader(StandardCharsets.UTF_8)) {
            assertThat(said.lines()
                            .filter(line -> line.contains("http://127.0.0.1:"))
                            .findFirst())
                    .isPresent();
        } finally {
            studio.destroyForcibly();
        }
    }

    @Test
    void completesCommandsAndOptions() throws IOException {
        String script = """
                source "$1/completion.bash"
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_starwright 2>/dev/null; echo "${COMPREPLY[@]}"; }
                offer starwright und
                offer starwright run --allow""";

        assertThat(Installation.succeed(Installation.process(
                                folder, "bash", "-c", script, "bash", Installation.ROOT.toString()))
                        .lines())
                .containsExactly("undo", "--allow-deletes");
    }

    @Test
    void namesTheLicenceOfAllThatItBundles() throws IOException {
        String notices = Files.readString(Installation.ROOT.resolve("THIRD-PARTY.txt"))
                + Files.readString(Installation.ROOT.resolve("lib/studio/THIRD-PARTY.txt"));
        List<String> files = Holdings.names(Installation.ROOT);

        assertThat(files)
                .contains(
                        "LICENSE",
                        "NOTICE",
                        "starwright.cmd",
                        "licenses/LGPL-2.1.txt",
                        "lib/libduckdb_java.so_linux_arm64",
                        "lib/libduckdb_java.so_macos_arm64",
                        "lib/libduckdb_java.so_windows_amd64");
        assertThat(files)
                .filteredOn(name -> name.matches("lib/(studio/)?(?!starwright)[^/]*\\.jar"))
                .isNotEmpty()
                .noneMatch(name -> name.contains("spark"))
                .allSatisfy(
                        jar -> assertThat(notices).contains(":" + jar.replaceFirst(".*/(.*?)-\\d+\\..*", "$1") + ":"));
    }
}
