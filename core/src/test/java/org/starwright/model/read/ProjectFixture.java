package org.starwright.model.read;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.Source;
import org.starwright.model.Table;

/** A project in a temporary folder. */
abstract class ProjectFixture {
    @TempDir
    Path project;

    Path write(String name, String text) throws IOException {
        Path file = project.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    Model read() {
        return ModelReader.read(project, null, Map.of(), List.of());
    }

    Model read(String yaml) throws IOException {
        write(ModelReader.MODEL_FILE, yaml);
        return read();
    }

    void assertRefused(String yaml, String... phrases) {
        assertRefused(() -> read(yaml), phrases);
    }

    static void assertRefused(ThrowingCallable reading, String... phrases) {
        assertThatExceptionOfType(StarwrightException.class)
                .isThrownBy(reading)
                .withMessageContainingAll(phrases)
                .matches(error -> error.category() == StarwrightException.Category.MODEL);
    }

    static Table table(Model model, String name) {
        return (Table) model.object(name, null);
    }

    static Source.InlineRow firstRow(Model model, String table) {
        return ((Source.Inline) table(model, table).rows().source()).rows().get(0);
    }

    static List<String> files(Model model, String table) {
        return Located.texts(((Source.FilePatterns) table(model, table).rows().source()).patterns());
    }

    static String fullModel() throws IOException {
        try (InputStream bytes = ProjectFixture.class.getResourceAsStream("full-model.yaml")) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
