package org.starwright.load;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.ObjectKind;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Plan;
import org.starwright.row.RunContext;

/** The objects that read a calendar, enumeration or dimension before a fact's link extended it, and so load once more. */
final class Overtaken {
    private static final int MOST_PASSES = 20;

    private final Run run;
    private final RunContext context;
    private final Catalog catalog;
    /** For each object, what has changed since it began to load. */
    private final Map<String, Set<String>> missed = new HashMap<>();

    private boolean catchingUp;

    Overtaken(Run run, RunContext context) {
        this.run = run;
        this.context = context;
        this.catalog = context.catalog();
    }

    boolean isCatchingUp() {
        return catchingUp;
    }

    /** Notes that these objects are about to read everything as it is now. */
    void forget(Collection<String> names) {
        missed.keySet().removeAll(names);
    }

    void byGrowthOf(String target) {
        boolean onlyInferred = catalog.owner(target) instanceof Dimension
                && !(catalog.dataset(target).rows().source() instanceof Source.Generated);
        noteReaders(target, !onlyInferred, List.of());
        if (catalog.kind(target) == ObjectKind.CALENDAR) {
            // The new days have looked up a fact that was not stored yet.
            catalog.followed(target).stream()
                    .filter(run.groupOf(target).members()::contains)
                    .forEach(other -> note(target, other));
        }
    }

    private void note(String reader, String changed) {
        missed.computeIfAbsent(reader, name -> new HashSet<>()).add(changed);
    }

    private void noteReaders(String changed, boolean realRows, Collection<String> upToDate) {
        for (String reader : catalog.names()) {
            if (!upToDate.contains(reader) && sees(reader, changed, realRows)) {
                note(reader, changed);
                if (catalog.kind(reader) == ObjectKind.VIEW) {
                    noteReaders(reader, true, upToDate);
                }
            }
        }
    }

    /** Inferred members show in queries, and take facts that had key 0, but no lookup finds them. */
    private boolean sees(String reader, String changed, boolean realRows) {
        return catalog.finishedNeeds(reader).contains(changed)
                || catalog.findDataset(reader)
                        .map(dataset -> (realRows && dataset.lookedUp().contains(changed))
                                || dataset.links().stream()
                                        .filter(link -> link.dimension().text().equals(changed))
                                        .anyMatch(link -> link.unmatched() == Fact.Unmatched.UNKNOWN
                                                || (realRows && link.unmatched() == Fact.Unmatched.REJECT)))
                        .orElseGet(() -> realRows && catalog.followed(reader).contains(changed));
    }

    /** Loads them again, and then whatever reads them. */
    void catchUp(List<Plan.Group> groups) {
        catchingUp = true;
        for (int pass = 0; groups.stream().anyMatch(this::isBehind); pass++) {
            for (Plan.Group group : groups) {
                if (isBehind(group)) {
                    requireEnd(pass, group.members().get(0));

                    reload(group);
                }
            }
        }
    }

    private boolean isBehind(Plan.Group group) {
        return group.members().stream().anyMatch(missed::containsKey);
    }

    private void requireEnd(int pass, String name) {
        if (pass == MOST_PASSES) {
            throw StarwrightException.data(
                    catalog.owner(name).position(),
                    "%s was computed %s times, and each time a fact's link added to what it reads."
                            .formatted(name, MOST_PASSES),
                    "Give the link whose values come from its own dimension unmatched: unknown. Nothing was changed.");
        }
    }

    private void reload(Plan.Group group) {
        Map<String, String> versions = new HashMap<>();
        for (String member : group.members()) {
            missed.getOrDefault(member, Set.of()).forEach(other -> unsee(member, other));
            versions.put(member, run.objects().version(member));
            context.tally(member).startAnotherLoad();
            run.objects().forgetMatcher(catalog.owner(member).name());
        }
        forget(group.members());
        // A view that is not stored may name rows that have been computed anew.
        new GroupLoad(run, group)
                .load(group.members().stream().anyMatch(name -> catalog.kind(name) == ObjectKind.VIEW));
        versions.forEach((member, version) -> {
            if (!version.equals(run.objects().version(member))) {
                noteReaders(member, true, group.members());
            }
        });
    }

    /** With the version at which the run began, its change record tells which rows to compute again. */
    private void unsee(String reader, String other) {
        Map<String, String> seen = context.states().get(reader).seen;
        if (catalog.isStored(other) && catalog.kind(other) != ObjectKind.VIEW) {
            seen.put(other, context.states().get(other).version);
        } else {
            seen.remove(other);
        }
    }
}
