package org.starwright.store;

import java.util.List;
import org.starwright.error.StarwrightException;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;

/** Stops a run whose deletions look like a cut-off extract. */
public final class DeleteGuard {
    private static final int SMALL = 100;

    private DeleteGuard() {}

    /**
     * Throws unless the deletions are plausible or allowed.
     *
     * @param what the source concerned, such as a file
     * @param empty whether it had no rows at all
     */
    public static void check(
            RunContext context, Dataset dataset, String what, long deleted, long stored, boolean empty) {
        if (context.settings().allowDeletes() || deleted == 0 || !(empty || (stored > SMALL && deleted * 2 > stored))) {
            return;
        }
        String rows = dataset.is(ObjectKind.DIMENSION) ? "members" : "rows";
        throw StarwrightException.data(
                dataset.position(),
                "%s: %s %swould delete %s of its %s %s. It may have been cut off."
                        .formatted(dataset.name(), what, empty ? "is empty, and " : "", deleted, stored, rows),
                "Supply the whole extract, or run with --allow-deletes if they are really gone. Nothing was changed.");
    }

    /** Names the files that a batch read, or else its source. */
    public static String source(Batch batch) {
        List<String> files = batch.portions().stream()
                .map(portion -> portion.file().label())
                .filter(label -> !label.isEmpty())
                .toList();
        return files.isEmpty()
                ? "its source"
                : files.get(0) + (files.size() > 1 ? " (with " + (files.size() - 1) + " more)" : "");
    }

    /** Whether absence can be trusted to mean deletion. Warns if it cannot. */
    public static boolean keysAreReadable(RunContext context, Batch batch) {
        boolean unreadable = batch.hasUnreadableKeys();
        if (unreadable) {
            context.warn("%s: nothing is deleted, since %s has a rejected row whose key cannot be read."
                    .formatted(batch.dataset().name(), source(batch)));
        }
        return !unreadable;
    }
}
