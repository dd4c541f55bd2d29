package org.starwright.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dimension of members.
 *
 * @param key the business key, or the columns of {@code combine}
 * @param junk whether the key came from {@code combine}
 */
public record Dimension(
        Header header,
        Rows rows,
        List<Located> key,
        boolean junk,
        boolean ignoreCase,
        History history,
        @Nullable Located changedAt,
        @Nullable Located snapshotAt,
        Deletes deletes,
        List<Located> personal,
        @Nullable Tree tree,
        List<Hierarchy> hierarchies)
        implements ModelObject {
    /**
     * How each column treats a change. Columns named nowhere are overwritten.
     *
     * @param all whether the model says {@code history: all}
     */
    public record History(
            boolean all, List<Located> tracked, List<Located> fixed, List<Located> previous, List<Located> current) {
        public boolean hasVersions() {
            return all || !tracked.isEmpty();
        }
    }

    /** Levels, top first. */
    public record Hierarchy(Located name, List<Located> levels) {}

    @Override
    public List<Rows> parts() {
        return List.of(rows);
    }
}
