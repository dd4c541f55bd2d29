package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A project folder in which a test writes files and gives commands. */
record Sandbox(Path folder) {
    /** The engine under test, as a model spells it; null for DuckDB. */
    static final String ENGINE = System.getProperty("test.engine");

    /** A file's text, to which a model that names no engine adds the one under test. */
    static String onTestedEngine(Path file, String text) {
        return ENGINE != null && file.endsWith("starwright.yaml") && !text.contains("engine:")
                ? text + "\nengine: " + ENGINE + "\n"
                : text;
    }

    Sandbox write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.writeString(file, onTestedEngine(file, text));
        return this;
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    /** Gives a command that must end with this status, and returns all that it said. */
    String expect(int status, String... words) {
        Outcome outcome = Outcome.of(folder, List.of(words));
        assertThat(outcome.status()).as(outcome.said()).isEqualTo(status);
        return outcome.said();
    }

    String ok(String... words) {
        return expect(0, words);
    }

    /** A query's rows as CSV, without the header. */
    List<String> rows(String query) {
        return ok("sql", "--format", "csv", query).lines().skip(1).toList();
    }
}
