package org.starwright.studio;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.starwright.api.Project;
import org.starwright.api.ProjectOptions;
import org.starwright.sql.Values;

/** Gives each test a studio on an empty folder. */
public abstract class StudioTestBase {
    @TempDir
    protected Path folder;

    protected Studio studio;

    @BeforeEach
    void startStudio() {
        studio = Studio.start(folder, ProjectOptions.DEFAULT, 0, null);
    }

    @AfterEach
    void stopStudio() {
        studio.close();
    }

    protected void write(String path, String text) {
        try {
            Files.createDirectories(folder.resolve(path).getParent());
            Files.writeString(folder.resolve(path), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected Project project() {
        return Project.open(folder);
    }

    /** A query's rows, each with its values joined by commas. */
    protected List<String> rows(String query) {
        List<String> rows = new ArrayList<>();
        project()
                .sql(
                        query,
                        row -> rows.add(row.values().stream().map(Values::text).collect(Collectors.joining(","))));
        return rows;
    }
}
