package org.starwright.studio.web;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Activities;
import org.starwright.api.DictionaryService;
import org.starwright.api.Explorer;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import org.starwright.error.StarwrightException;
import org.starwright.model.read.ModelReader;
import org.starwright.studio.edit.HiddenSecrets;
import org.starwright.studio.edit.ModelFiles;
import org.starwright.studio.edit.ProjectFolder;

/** The folder that a studio serves. Its model may be missing or wrong, and may change at any time. */
public final class Workspace implements AutoCloseable {
    private final Path directory;
    private final ProjectOptions options;
    private final Activities activities;
    private final DictionaryService dictionaries;
    private volatile @Nullable Explorer explorer;

    public Workspace(Path directory, ProjectOptions options) {
        this.directory = directory.toAbsolutePath().normalize();
        this.options = options;
        this.activities = new Activities(this::project);
        this.dictionaries = new DictionaryService(directory, options);
    }

    public Path directory() {
        return directory;
    }

    public ProjectOptions options() {
        return options;
    }

    public boolean hasModel() {
        return Files.exists(directory.resolve(ModelReader.MODEL_FILE));
    }

    /** The project as its files are now. */
    public Project project() {
        return reading(() -> Project.open(directory, options));
    }

    /** The project as its files are now. While the model stays the same, so does the explorer, with all that it has seen. */
    public Explorer explorer() {
        Explorer fresh = reading(() -> Explorer.open(directory, options));
        Explorer last = explorer;
        if (last != null && last.model().equals(fresh.model())) {
            return last;
        }
        explorer = fresh;
        return fresh;
    }

    /** The fault of a model that cannot be read may quote a password that is typed in it. */
    public <T> T reading(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (StarwrightException wrong) {
            if (wrong.category() != StarwrightException.Category.MODEL) {
                throw wrong;
            }
            HiddenSecrets secrets = new ModelFiles(new ProjectFolder(directory), options).secrets(List.of());
            String hint = wrong.hint();
            throw StarwrightException.model(
                    wrong.position(), secrets.redact(wrong.problem()), hint == null ? null : secrets.redact(hint));
        }
    }

    public DictionaryService dictionaries() {
        return dictionaries;
    }

    public Activities activities() {
        return activities;
    }

    @Override
    public void close() {
        dictionaries.close();
        activities.close();
    }
}
