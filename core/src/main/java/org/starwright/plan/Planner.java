package org.starwright.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.starwright.model.ObjectKind;
import org.starwright.model.View;

/** Chooses the objects of a run, and orders them so that each comes after what it needs. */
public final class Planner {
    private final Catalog catalog;
    private final Map<String, Integer> visitOrder = new HashMap<>();
    private final Deque<String> open = new ArrayDeque<>();
    private final List<Plan.Group> groups = new ArrayList<>();

    private Planner(Catalog catalog) {
        this.catalog = catalog;
    }

    /**
     * Plans the load of some objects and what they need.
     *
     * @param asked the objects' names; empty for all
     * @param canFollow whether an object is loaded as the model now defines it, and so can be refreshed without its source
     */
    public static Plan plan(Catalog catalog, Collection<String> asked, Predicate<String> canFollow) {
        Planner planner = new Planner(catalog);
        // Facts first: they add inferred members and days, which readers of those dimensions should see.
        catalog.names().stream()
                .sorted(Comparator.comparing(name -> catalog.kind(name) != ObjectKind.FACT))
                .forEach(planner::visit);
        Set<String> owners = asked.stream()
                .map(name -> catalog.model().object(name, null).name())
                .collect(Collectors.toSet());
        Set<String> loaded = planner.withNeeds(catalog.names().stream()
                .filter(name ->
                        asked.isEmpty() || owners.contains(catalog.owner(name).name()))
                .toList());
        Set<String> included = new HashSet<>(loaded);
        for (Plan.Group group : planner.groups) {
            Set<String> needs = planner.withNeeds(group.members());
            boolean affected = group.members().stream()
                    .anyMatch(member -> !Collections.disjoint(
                            catalog.owner(member) instanceof View ? catalog.needs(member) : catalog.followed(member),
                            included));
            if (affected
                    && needs.stream()
                            .allMatch(
                                    need -> loaded.contains(need) || !catalog.isStored(need) || canFollow.test(need))) {
                included.addAll(needs);
            }
        }
        Set<String> followers = new HashSet<>(included);
        followers.removeAll(loaded);
        return new Plan(
                planner.groups.stream()
                        .filter(group -> included.contains(group.members().get(0)))
                        .toList(),
                followers);
    }

    private Set<String> withNeeds(Collection<String> names) {
        Set<String> reached = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(names);
        while (!pending.isEmpty()) {
            String name = pending.poll();
            if (reached.add(name)) {
                pending.addAll(catalog.needs(name));
            }
        }
        return reached;
    }

    /** Tarjan's search for strongly connected components, which closes each one after all that it needs. */
    private int visit(String name) {
        Integer known = visitOrder.get(name);
        if (known != null) {
            return open.contains(name) ? known : Integer.MAX_VALUE;
        }
        int order = visitOrder.size();
        visitOrder.put(name, order);
        open.push(name);
        int earliest = order;
        for (String need : catalog.needs(name)) {
            earliest = Math.min(earliest, visit(need));
        }
        if (earliest == order) {
            List<String> members = new ArrayList<>();
            while (!members.contains(name)) {
                members.add(open.pop());
            }
            groups.add(new Plan.Group(List.copyOf(members), new StepOrder(catalog, members).steps()));
        }
        return earliest;
    }
}
