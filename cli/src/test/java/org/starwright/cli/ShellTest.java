package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.cli.output.Results;
import org.starwright.cli.output.TextLog;
import org.starwright.engine.EngineException;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

class ShellTest {
    @TempDir
    Path folder;

    @Test
    void everyCommandTeaches() {
        for (String command : Commands.names()) {
            Outcome outcome = Outcome.of(folder, List.of(command, "--help"));

            assertThat(outcome.status()).isZero();
            assertThat(outcome.err()).isEmpty();
            assertThat(outcome.out())
                    .contains("Usage: starwright " + command, "--project", "Exit status:", "Examples:\n  starwright");
        }
    }

    @Test
    void theCommandMayFollowCommonOptions() {
        Arguments arguments = new Arguments(List.of("-p", "plan", "--set=a=1", "--env", "sql", "run", "sales"));

        assertThat(arguments.command()).contains("run");
        assertThat(arguments.rest()).containsExactly("-p", "plan", "--set=a=1", "--env", "sql", "sales");
    }

    @Test
    void aTimeIsADateOrATimestamp() {
        assertThat(Parsing.time("2024-05-01")).isEqualTo("2024-05-01T00:00");
        assertThat(Parsing.time("2024.05.01")).isEqualTo("2024-05-01T00:00");
        assertThat(Parsing.time("2024-05-01 12:30:15.5")).isEqualTo("2024-05-01T12:30:15.500");
        assertThat(Parsing.time("2024-05-01T12:30")).isEqualTo("2024-05-01T12:30");
    }

    @Test
    void aClosedPipeEndsQuietly() {
        assertThat(versionInto("Broken pipe")).isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void aFullDiskIsAFailure() {
        assertThat(versionInto("No space left on device"))
                .isEqualTo(new Outcome(1, "", "error: The output could not be written: No space left on device\n"));
    }

    @Test
    void theCategoryDecidesTheStatus() {
        assertThat(failure(StarwrightException.model(new Position("starwright.yaml", 3), "Wrong.", "Mend it.")))
                .isEqualTo(new Outcome(2, "", "error: starwright.yaml:3: Wrong.\nMend it.\n"));
        assertThat(failure(StarwrightException.data(null, "Bad \033[2J value.", null)))
                .isEqualTo(new Outcome(1, "", "error: Bad \\u001b[2J value.\n"));
    }

    @Test
    void anyOtherFailureIsOneLine() {
        Outcome refused =
                failure(new EngineException("Binder Error: no column x\n\nLINE 1: SELECT x", "SELECT x", null));
        Outcome exhausted = failure(new OutOfMemoryError("Java heap space"));

        assertThat(refused.err()).hasLineCount(1).contains("Binder Error: no column x");
        assertThat(exhausted.err()).hasLineCount(1).contains("out of memory", "JAVA_OPTS");
        assertThat(List.of(refused.status(), exhausted.status())).containsOnly(1);
    }

    private Outcome failure(Throwable failure) {
        StringWriter err = new StringWriter();
        Invocation invocation =
                new Invocation(folder, new Results(new StringWriter()), new TextLog(new PrintWriter(err), false));
        int status = Failures.report(failure, invocation, new PrintWriter(new StringWriter()));
        return new Outcome(status, "", err.toString());
    }

    private Outcome versionInto(String fault) {
        OutputStream broken = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(fault);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = new Shell(folder, broken, err, false).execute(List.of("--version"));
        return new Outcome(status, "", err.toString(StandardCharsets.UTF_8));
    }
}
