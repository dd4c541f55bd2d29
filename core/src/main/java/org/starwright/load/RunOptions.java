package org.starwright.load;

import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run is asked to do.
 *
 * @param objects what to load, with all that they need; empty for everything
 * @param asOf the run's time in the project's zone; null for now
 * @param prune whether to drop the columns and objects that have left the model
 * @param rebuild objects to build afresh from their sources
 * @param allowDeletes whether to accept deletions that look like a cut-off extract
 */
public record RunOptions(
        List<String> objects, @Nullable LocalDateTime asOf, boolean prune, List<String> rebuild, boolean allowDeletes) {
    public static final RunOptions DEFAULT = new RunOptions(List.of(), null, false, List.of(), false);

    public RunOptions only(String... names) {
        return new RunOptions(List.of(names), asOf, prune, rebuild, allowDeletes);
    }

    public RunOptions at(LocalDateTime time) {
        return new RunOptions(objects, time, prune, rebuild, allowDeletes);
    }

    public RunOptions pruning() {
        return new RunOptions(objects, asOf, true, rebuild, allowDeletes);
    }

    public RunOptions rebuilding(String... names) {
        return new RunOptions(objects, asOf, prune, List.of(names), allowDeletes);
    }

    public RunOptions allowingDeletes() {
        return new RunOptions(objects, asOf, prune, rebuild, true);
    }
}
