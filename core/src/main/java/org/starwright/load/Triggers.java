package org.starwright.load;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.starwright.plan.Catalog;
import org.starwright.state.ObjectState;

/** What has changed for an object since its last load. */
final class Triggers {
    private final Run run;
    private final String name;
    private final ObjectState state;
    private final List<String> group;
    private final String definition;

    Triggers(Run run, String name, ObjectState state, List<String> group) {
        this.run = run;
        this.name = name;
        this.state = state;
        this.group = group;
        this.definition = definition(run.context().catalog(), name);
    }

    static String definition(Catalog catalog, String name) {
        return Digests.of(catalog.definition(name));
    }

    boolean redefined() {
        return !definition.equals(state.definition);
    }

    boolean changed(String other) {
        return !run.objects().version(other).equals(state.seen.get(other));
    }

    /** Whether the other has changed, or is being loaded together with this one and so may. */
    boolean mayHaveChanged(String other) {
        return group.contains(other) || changed(other);
    }

    /** False where it is known that all the rows which this object last saw in the other are still there. */
    boolean mayHaveLostRows(String other) {
        return changed(other) && !(changedOnlyInThisRun(other) && run.context().tally(other).deleted == 0);
    }

    /** Notes that the object is up to date with the model and with all that it reads. */
    void settle() {
        Catalog catalog = run.context().catalog();
        state.definition = definition;
        state.seen = new LinkedHashMap<>();
        Stream.concat(
                        catalog.findDataset(name)
                                .map(dataset ->
                                        dataset.lookedUp().stream().flatMap(other -> catalog.beneath(other).stream()))
                                .orElseGet(() -> catalog.wholeNeeds(name).stream()),
                        catalog.followed(name).stream())
                .forEach(other -> state.seen.put(other, run.objects().version(other)));
    }

    /** Whether the other is still as this object last left it. */
    boolean wasLoadedWith(String other) {
        return !changed(other)
                && Loader.isCurrent(run.context().catalog(), run.context().states(), other);
    }

    /** Whether the other was, when this run began, as this object last saw it. */
    boolean changedOnlyInThisRun(String other) {
        return run.context().catalog().isStored(other)
                && run.context().states().get(other).version.equals(state.seen.get(other));
    }
}
