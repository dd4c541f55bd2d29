package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Follows pages as a reader would. A block marked {@code file=PATH} is saved, and one marked {@code sh} is run, and must
 * succeed unless it is marked {@code fails}. A {@code text} block is lines of the last output, in their order.
 */
class ManualIT {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+) ?([^\\n]*)\\n(.*?)^```$");

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/tutorial.md", "examples/retail/README.md"})
    void theCommandsDoWhatThePageSays(String page, @TempDir Path folder) throws IOException {
        FileUtils.copyDirectory(
                Installation.ROOT.resolve("examples").toFile(),
                folder.resolve("examples").toFile());
        Files.createSymbolicLink(folder.resolve("starwright"), Path.of(Installation.LAUNCHER));
        String output = "";
        for (MatchResult block :
                BLOCK.matcher(Files.readString(Path.of("..", page))).results().toList()) {
            if (block.group(2).startsWith("file=")) {
                new Sandbox(folder).write(block.group(2).substring("file=".length()), block.group(3));
            } else if (block.group(1).equals("sh")) {
                output = run(block.group(3), block.group(2).equals("fails") ? 1 : 0, folder);
            } else if (block.group(1).equals("text")) {
                assertThat(words(output)).containsSequence(words(block.group(3)));
            }
        }
        assertThat(output).as("what the last commands printed").isNotEmpty();
    }

    /** Maven is what runs this test, and a server would not end. */
    private static String run(String script, int status, Path folder) throws IOException {
        ProcessBuilder shell =
                Installation.process(folder, "sh", "-ec", script.replaceAll("(?m)^(mvn |.*starwright serve).*", ""));
        shell.environment().merge("PATH", Installation.ROOT.toString(), (path, root) -> root + ":" + path);
        Outcome outcome = Installation.finish(shell.start());
        assertThat(outcome.status()).as("%s%s", script, outcome.said()).isEqualTo(status);
        return outcome.said();
    }

    private static List<String> words(String text) {
        return text.lines().map(line -> line.strip().replaceAll(" +", " ")).toList();
    }
}
