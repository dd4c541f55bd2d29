package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CaseRunnerTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--- ok --version\nno such phrase",
                "--- ok nonsense",
                "--- fails --version",
                "--- invalid --version",
                "--- contains **/*.txt\nother",
                "--- contains *.sql",
                "--- nonsense"
            })
    void aStepThatDoesNotHoldFailsAtItsLine(String step) throws IOException {
        Path file = Files.writeString(
                folder.resolve("one.case"), "--- file a.txt\nSome text\n--- contains **/*.txt\nsome\n" + step);

        assertThatThrownBy(() -> new CaseRunner(folder).run(file))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("one.case:5:");
    }

    @Test
    void argumentsSplitAsInAShell() {
        CaseStep step = new CaseStep(1, "ok", "sql \"select 'a b', \\\"c\\\"\" --set x='1 2' ''", List.of());

        assertThat(step.words()).containsExactly("sql", "select 'a b', \"c\"", "--set", "x=1 2", "");
    }
}
