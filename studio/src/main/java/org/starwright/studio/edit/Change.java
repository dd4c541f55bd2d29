package org.starwright.studio.edit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.api.ModelDraft;
import org.starwright.error.StarwrightException;
import org.starwright.model.read.ModelReader;

/** Edits to a model that are not saved yet. Each goes to the file that holds what it changes. */
public final class Change {
    private static final int OBJECT_DEPTH = 2;

    private final ModelFiles files;
    private final Map<String, YamlText> texts = new LinkedHashMap<>();
    private @Nullable Translations translations;

    /**
     * A new text for a dictionary's translation file.
     *
     * @param others the further files that the translation reads
     */
    private record Translations(String dictionary, Revision revision, List<String> others) {}

    public Change(ModelFiles files) {
        this.files = files;
        files.texts().forEach((name, text) -> texts.put(name, new YamlText(name, text)));
    }

    /** A path that goes on from another. */
    public static List<Object> path(List<?> start, Object... steps) {
        return Stream.<Object>concat(start.stream(), Stream.of(steps)).toList();
    }

    /** The map, list or text at a path, as it is written. */
    public @Nullable Object find(List<?> path) {
        return textOf(path).find(path);
    }

    public List<?> items(List<?> path) {
        return Content.items(find(path));
    }

    public Change put(List<?> path, Object value) {
        texts.put(fileOf(path), textOf(path).put(path, value));
        return this;
    }

    public Change append(List<?> path, Object item) {
        texts.put(fileOf(path), textOf(path).append(path, item));
        return this;
    }

    public Change remove(List<?> path) {
        texts.put(fileOf(path), textOf(path).remove(path));
        return this;
    }

    /** Adds an entry to a section, and refuses to replace one. */
    public Change add(String section, String name, Object value) {
        if (find(List.of(section, name)) != null) {
            throw StarwrightException.model(
                    null, "'%s' already has '%s'.".formatted(section, name), "Choose another name.");
        }
        return put(List.of(section, name), value);
    }

    /** Writes a file of a dictionary's translation, beside which that reads the others. */
    public Change translate(String dictionary, Revision revision, List<String> others) {
        translations = new Translations(dictionary, revision, others);
        return this;
    }

    private YamlText textOf(List<?> path) {
        return Objects.requireNonNull(texts.get(fileOf(path)));
    }

    private String fileOf(List<?> path) {
        for (int depth = path.size() > 1 && path.get(1) instanceof String ? OBJECT_DEPTH : 1; depth > 0; depth--) {
            for (Map.Entry<String, YamlText> file : texts.entrySet()) {
                if (file.getValue().find(path.subList(0, depth)) != null) {
                    return file.getKey();
                }
            }
        }
        return ModelReader.MODEL_FILE;
    }

    /** The files that differ, with data before the model that names it. */
    public List<Revision> revisions() {
        return Stream.concat(
                        Stream.ofNullable(translations).map(Translations::revision),
                        edited().entrySet().stream().map(file -> files.revise(file.getKey(), file.getValue())))
                .toList();
    }

    private Map<String, String> edited() {
        Map<String, String> edited = new LinkedHashMap<>();
        texts.forEach((name, text) -> edited.put(name, text.text()));
        edited.entrySet().removeAll(files.texts().entrySet());
        return edited;
    }

    /** The model as it would be. Throws if it cannot be read. */
    public ModelDraft draft() {
        return files.with(edited());
    }

    /** Checks the model as it would be against its sources, and returns the warnings. A fault that it has already is one. */
    public List<String> check() {
        try {
            return translations == null ? draft().check() : checkWith(translations);
        } catch (StarwrightException failure) {
            try {
                files.draft().check();
            } catch (StarwrightException earlier) {
                if (earlier.problem().equals(failure.problem())) {
                    return List.of(
                            "The check stops at a fault that was there before this change: " + failure.getMessage());
                }
            }
            throw failure;
        }
    }

    /** A copy stands in for the translation's file, which is not written yet. */
    private List<String> checkWith(Translations translated) {
        Document file = translated.revision().before();
        Path folder = FileUtils.getTempDirectory().toPath().resolve("starwright-" + UUID.randomUUID());
        try {
            Path copy = Files.write(
                    Files.createDirectory(folder).resolve(file.path().getFileName()),
                    translated.revision().bytes());
            List<Object> path = List.of("dictionaries", translated.dictionary(), "translation", "file");
            Map<String, String> edited = edited();
            edited.put(
                    fileOf(path),
                    textOf(path)
                            .put(path, path(translated.others(), copy.toString()))
                            .text());
            ModelDraft draft = files.with(edited);
            draft.checkEntries(translated.dictionary());
            return draft.check();
        } catch (StarwrightException failure) {
            String standIn = "[^\\s'(]*"
                    + Pattern.quote(folder.getFileName() + "/" + file.path().getFileName());
            throw StarwrightException.data(
                    null,
                    String.valueOf(failure.getMessage()).replaceAll(standIn, Matcher.quoteReplacement(file.name())),
                    null);
        } catch (IOException e) {
            throw StarwrightException.system("The change cannot be checked: " + e, "Free some temporary space.", e);
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }
}
