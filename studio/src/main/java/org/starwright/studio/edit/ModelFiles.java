package org.starwright.studio.edit;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.api.ModelDraft;
import org.starwright.api.ProjectOptions;
import org.starwright.error.StarwrightException;
import org.starwright.model.read.ModelReader;
import org.starwright.model.yaml.TextFile;

/** The files of a model as they were at one moment. The model may be wrong, or not there at all. */
public final class ModelFiles {
    /** Keeps a fingerprint from confirming a guess at a password. */
    private static final String SALT = UUID.randomUUID().toString();

    private final ProjectFolder folder;
    private final ProjectOptions options;
    private final Map<String, String> texts = new LinkedHashMap<>();
    private final String fingerprint;
    private @Nullable ModelDraft draft;
    private @Nullable StarwrightException failure;

    public ModelFiles(ProjectFolder folder, ProjectOptions options) {
        this.folder = folder;
        this.options = options;
        try {
            draft = ModelDraft.read(folder.root(), options, file -> {
                texts.put(file.name(), file.text());
                return file;
            });
        } catch (StarwrightException wrong) {
            failure = wrong;
        }
        fingerprint = UUID.nameUUIDFromBytes((SALT + texts).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    public ProjectFolder folder() {
        return folder;
    }

    public boolean exist() {
        return Files.exists(folder.root().resolve(ModelReader.MODEL_FILE));
    }

    /** Each file's text by its name, the main one first. A fault can hide the files that come after it. */
    public Map<String, String> texts() {
        return Collections.unmodifiableMap(texts);
    }

    /** Differs whenever a file does. */
    public String fingerprint() {
        return fingerprint;
    }

    /** Throws the model's first fault, if it has one. */
    public ModelDraft draft() {
        if (draft == null) {
            throw Objects.requireNonNull(failure);
        }
        return draft;
    }

    public Optional<StarwrightException> failure() {
        return Optional.ofNullable(failure);
    }

    /** The model with other texts for some files. */
    public ModelDraft with(Map<String, String> edited) {
        return ModelDraft.read(
                folder.root(),
                options,
                file -> new TextFile(file.name(), edited.getOrDefault(file.name(), file.text())));
    }

    /** A file's change from the text that it had at this moment. */
    public Revision revise(String name, String text) {
        Document now = folder.read(name);
        return new Revision(
                new Document(
                        now.name(),
                        now.path(),
                        true,
                        Objects.requireNonNull(texts.get(name)),
                        now.charset(),
                        now.marked()),
                text);
    }

    /** Knows the secrets of these files, and of these further texts. */
    public HiddenSecrets secrets(Collection<String> others) {
        List<String> all =
                Stream.concat(texts.values().stream(), others.stream()).toList();
        HiddenSecrets secrets = new HiddenSecrets(all);
        all.forEach(secrets::hide);
        return secrets;
    }
}
