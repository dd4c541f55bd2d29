package org.starwright.load;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.starwright.error.StarwrightException;
import org.starwright.model.Globs;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.source.SourceFile;
import org.starwright.source.SourceFiles;
import org.starwright.state.ObjectState;

/** The files that a dataset's source has now. */
final class PresentFiles {
    private final RunContext context;
    private final Dataset dataset;
    private final ObjectState state;

    PresentFiles(RunContext context, Dataset dataset, ObjectState state) {
        this.context = context;
        this.dataset = dataset;
        this.state = state;
    }

    /** A path with a value from the environment is remembered masked, and told from others by its digest. */
    String labelOf(SourceFile file) {
        String masked = context.redact(file.label());
        return masked.equals(file.label()) ? masked : Digests.of(file.label()) + " " + masked;
    }

    /** Stops or warns where a pattern matches nothing. */
    Collection<SourceFile> matching(Source.FilePatterns patterns) {
        Map<String, SourceFile> files = new TreeMap<>(SourceFiles.NATURAL_ORDER);
        List<Located> unmatched = new ArrayList<>();
        for (Located pattern : patterns.patterns()) {
            List<SourceFile> matches =
                    SourceFiles.match(context.catalog().model().directory(), pattern);
            matches.forEach(file -> files.put(file.label(), file));
            if (matches.isEmpty()) {
                unmatched.add(pattern);
            }
        }
        for (Located pattern : unmatched) {
            boolean glob = Globs.isGlob(pattern.text());
            String problem = "%s: %s"
                    .formatted(
                            dataset.name(),
                            glob
                                    ? "no file matches " + pattern.text() + "."
                                    : "the file " + pattern.text() + " does not exist.");
            if (!state.loaded()) {
                throw StarwrightException.model(
                        pattern.position(), problem, "Paths are relative to the folder of starwright.yaml.");
            }
            if (!glob && dataset.seesWholeSource() && !files.isEmpty()) {
                throw StarwrightException.data(
                        pattern.position(),
                        problem,
                        "Its rows would count as deleted. Put it back, or take it out of 'file'.");
            }
            if (!glob) {
                context.warn(problem + " What was loaded from it stays.");
            }
        }
        return files.values();
    }
}
