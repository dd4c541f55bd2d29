package org.starwright.model.yaml;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/**
 * A file that is part of the model.
 *
 * @param name its path as messages give it
 */
public record TextFile(String name, String text) {
    private static final int MOST_MEGABYTES = 4;

    /**
     * Reads UTF-8, or what a byte order mark names.
     *
     * @param namedAt where the model names the file, if it does
     */
    public static TextFile read(Path project, Path file, @Nullable Position namedAt) {
        Path absolute = file.toAbsolutePath().normalize();
        String name = (absolute.startsWith(project) ? project.relativize(absolute) : file)
                .toString()
                .replace('\\', '/');
        if (!Files.isRegularFile(absolute)) {
            throw StarwrightException.model(namedAt, "There is no file '" + name + "'.", "Check its path.");
        }
        try (Reader reader = new YamlUnicodeReader(Files.newInputStream(absolute))) {
            if (Files.size(absolute) > MOST_MEGABYTES << 20) {
                throw StarwrightException.model(
                        new Position(name, 0),
                        "The file is larger than the limit of " + MOST_MEGABYTES + " MB for a part of the model.",
                        "Keep rows in data files, or split the model with 'include'.");
            }
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return new TextFile(name, text.toString());
        } catch (CharacterCodingException e) {
            throw StarwrightException.model(
                    new Position(name, 0), "The file is not UTF-8 text.", "Save it with the encoding UTF-8.");
        } catch (IOException e) {
            throw StarwrightException.system(
                    "The file '" + name + "' cannot be read: " + e.getMessage(), "Check its permissions.", e);
        }
    }
}
