package org.starwright.cli;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.load.RunOptions;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code run}, {@code plan} and {@code deploy} are asked to do. */
final class LoadOptions {
    @Parameters(paramLabel = "OBJECTS", description = "These objects and all that they need. Default: everything.")
    private List<String> objects = new ArrayList<>();

    @Option(
            names = "--as-of",
            order = 1,
            paramLabel = "TIME",
            description = "The run's time in the project's timezone, at which undated changes take effect:"
                    + " 2024-05-01 or '2024-05-01 12:00:00'. Default: now.")
    private @Nullable LocalDateTime asOf;

    @Option(names = "--prune", order = 2, description = "Drop the columns and objects that have left the model.")
    private boolean prune;

    @Option(
            names = "--rebuild",
            order = 3,
            paramLabel = "NAME",
            split = ",",
            hideParamSyntax = true,
            description = "Build this object afresh from its source, as a changed key requires. Repeatable.")
    private List<String> rebuild = new ArrayList<>();

    @Option(
            names = "--allow-deletes",
            order = 4,
            description = "Accept deletions that look like an empty or cut-off extract.")
    private boolean allowDeletes;

    RunOptions value() {
        return new RunOptions(objects, asOf, prune, rebuild, allowDeletes);
    }
}
