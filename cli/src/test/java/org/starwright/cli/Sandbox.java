package org.starwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A project folder in which a test writes files and gives commands. */
record Sandbox(Path folder) {
    Sandbox write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        Files.writeString(file, text);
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
