package org.starwright.api;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.Source;
import org.starwright.model.read.ModelReader;
import org.starwright.source.SourceFile;
import org.starwright.source.SourceFiles;

/** Tells when the files that a model reads have changed. */
final class SourceStamps {
    private SourceStamps() {}

    /** A line for each file that there is now. It differs whenever the file's size or time does. */
    static Set<String> of(Model model) {
        Stream<Located> modelFiles = Stream.concat(
                        Stream.of(ModelReader.MODEL_FILE),
                        model.objects().stream().map(object -> object.position().file()))
                .distinct()
                .map(file -> new Located(file, new Position(file, 0)));
        Stream<Located> sources = model.objects().stream()
                .flatMap(object -> object.parts().stream())
                .flatMap(rows -> rows.source() instanceof Source.FilePatterns files
                        ? files.patterns().stream()
                        : Stream.empty());
        return Stream.concat(modelFiles, sources)
                .flatMap(pattern -> stamps(model, pattern))
                .collect(Collectors.toSet());
    }

    private static Stream<String> stamps(Model model, Located pattern) {
        try {
            return SourceFiles.match(model.directory(), pattern).stream().map(SourceFile::toString);
        } catch (StarwrightException unlisted) {
            // A file may go between being listed and being looked at. If the fault lasts, the run tells it.
            return Stream.of(unlisted.problem());
        }
    }
}
