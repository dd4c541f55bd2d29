package org.starwright.api;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.init.DatabaseRequest;
import org.starwright.init.Initializer;
import org.starwright.report.InitReport;

/** Starts a project in a folder that has no model yet. */
public final class NewProject {
    private NewProject() {}

    /**
     * Writes a commented model for a database's tables, by the keys that they declare. It overwrites nothing.
     *
     * @param passwordVariable the environment variable that holds the password
     * @param schema null for the connection's own
     * @param tables empty for all
     */
    public static InitReport init(
            Path directory,
            String url,
            @Nullable String user,
            @Nullable String passwordVariable,
            @Nullable String schema,
            List<String> tables) {
        return new Initializer(directory)
                .fromDatabase(new DatabaseRequest(url, user, passwordVariable, schema, tables));
    }

    /** Writes a commented model for these files and folders, or with none a small example. It overwrites nothing. */
    public static InitReport init(Path directory, List<Path> paths) {
        Initializer initializer = new Initializer(directory);
        return paths.isEmpty() ? initializer.starter() : initializer.fromFiles(paths);
    }
}
