package org.starwright.api;

import java.nio.file.Path;
import java.util.List;
import org.starwright.init.Initializer;
import org.starwright.report.InitReport;

/** Starts a project in a folder that has no model yet. */
public final class NewProject {
    private NewProject() {}

    /** Writes a commented model for these files and folders, or with none a small example. It overwrites nothing. */
    public static InitReport init(Path directory, List<Path> paths) {
        Initializer initializer = new Initializer(directory);
        return paths.isEmpty() ? initializer.starter() : initializer.fromFiles(paths);
    }
}
