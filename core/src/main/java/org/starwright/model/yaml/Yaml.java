package org.starwright.model.yaml;

import java.util.Locale;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** Parses YAML 1.2, and so JSON, and words its syntax errors for people. */
public final class Yaml {
    private Yaml() {}

    /** The file's one document. That of an empty file is null. */
    public static Node parse(TextFile file, Budget budget) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                // With a smaller buffer, the time to scan one long value is quadratic.
                .setBufferSize(file.text().length() + 1)
                .setCodePointLimit(Integer.MAX_VALUE)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .setAllowNonScalarKeys(true)
                .build();
        Position whole = new Position(file.name(), 0);
        try {
            return new Composer(settings, new BoundedParser(settings, file))
                    .getSingleNode()
                    .map(root -> new TreeBuilder(file, budget).build(root, 1))
                    .orElse(new Scalar("", Scalar.Style.NULL, whole));
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(file, e);
        } catch (ReaderException e) {
            String before = file.text().substring(0, file.text().indexOf(e.getCodePoint()) + 1);
            throw StarwrightException.model(
                    new Position(file.name(), before.lines().count()),
                    String.format(Locale.ROOT, "YAML does not allow the character U+%04X.", e.getCodePoint()),
                    "Remove it, and save the file with the encoding UTF-8.");
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw StarwrightException.model(whole, "This is not valid YAML: " + e.getMessage(), null);
        }
    }

    static Position position(String file, Optional<Mark> mark) {
        return new Position(file, mark.isPresent() ? mark.get().getLine() + 1L : 0);
    }

    private static StarwrightException syntaxError(TextFile file, MarkedYamlEngineException error) {
        Position position = position(file.name(), error.getProblemMark());
        Position start = position(file.name(), error.getContextMark());
        String context = start.line() == 0 || start.equals(position)
                ? ""
                : " (" + error.getContext() + " that starts on line " + start.line() + ")";
        String line = file.text()
                .lines()
                .skip(Math.max(0, position.line() - 1))
                .findFirst()
                .orElse("");
        return StarwrightException.model(
                position, "This is not valid YAML: " + error.getProblem() + context + ".", hint(line));
    }

    private static String hint(String line) {
        if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t")) {
            return "Indent with spaces: YAML does not allow a tab there.";
        }
        if (line.contains("\\")) {
            return "Inside double quotes a backslash starts an escape. Write paths with '/', or use single quotes.";
        }
        if (line.contains("${")) {
            return "Inside { } or [ ], put a value with a variable in quotes: \"${name}\".";
        }
        return "Check the indentation, brackets and quotes. Put a value in quotes if it holds ': ' or starts with"
                + " a sign such as * or %.";
    }
}
