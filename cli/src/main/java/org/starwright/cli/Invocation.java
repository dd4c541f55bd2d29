package org.starwright.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import org.starwright.cli.output.Log;
import org.starwright.cli.output.Results;

/** What one command has to work with. */
final class Invocation {
    private final Path folder;
    private final Results results;
    private final Log log;
    private volatile @Nullable Project project;
    private volatile boolean cancelled;

    Invocation(Path folder, Results results, Log log) {
        this.folder = folder;
        this.results = results;
        this.log = log;
    }

    /** A path of the command line, which is relative to the working folder. */
    Path resolve(Path path) {
        return folder.resolve(path);
    }

    Results results() {
        return results;
    }

    Log log() {
        return log;
    }

    /** Opens the project that {@link #cancel} then stops. */
    Project open(Path directory, ProjectOptions options) {
        Project opened = Project.open(directory, options);
        project = opened;
        return opened;
    }

    void cancel() {
        cancelled = true;
        Project open = project;
        if (open != null) {
            open.cancel();
        }
    }

    boolean isCancelled() {
        return cancelled;
    }
}
