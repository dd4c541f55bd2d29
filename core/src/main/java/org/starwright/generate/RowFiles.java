package org.starwright.generate;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/** The files in which plans keep copies of source rows. An erasure must find them, wherever {@code --out} has put them. */
public final class RowFiles {
    public static final String USUAL_FOLDER = "plans";
    static final String EXTENSION = ".rows";

    /** In the project, it lists the other folders that hold such files. */
    private static final String LIST = ".starwright-plans";

    private RowFiles() {}

    static void remember(Path project, Path folder) throws IOException {
        if (!folders(project).contains(folder)) {
            Files.write(
                    project.resolve(LIST),
                    List.of((folder.startsWith(project) ? project.relativize(folder) : folder).toString()),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    private static List<Path> folders(Path project) throws IOException {
        Path list = project.resolve(LIST);
        return Stream.concat(
                        Stream.of(USUAL_FOLDER),
                        Files.exists(list) ? Files.readAllLines(list).stream() : Stream.empty())
                .map(project::resolve)
                .toList();
    }

    /** Removes them all, and warns of each folder in which it cannot. */
    public static void remove(Path project, Consumer<String> notes, Consumer<String> warnings) {
        for (Path folder : attempt(project.resolve(LIST), () -> folders(project), warnings)) {
            attempt(
                            folder,
                            () -> new PlanFolder(folder, UnaryOperator.identity())
                                    .remove(name -> name.endsWith(EXTENSION)),
                            warnings)
                    .forEach(name -> notes.accept("Remove %s, a copy of source rows. 'generate' writes the plans again."
                            .formatted(folder.resolve(name))));
        }
    }

    private static <T> List<T> attempt(Path place, IOSupplier<List<T>> work, Consumer<String> warnings) {
        try {
            return work.get();
        } catch (IOException | UncheckedIOException e) {
            warnings.accept("The plans' %s files may hold erased values, and were not removed, because of %s: %s"
                    .formatted(EXTENSION, place, e));
            return List.of();
        }
    }
}
