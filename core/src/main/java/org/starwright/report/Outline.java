package org.starwright.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.error.MissingException;
import org.starwright.error.Position;
import org.starwright.model.ObjectKind;

/**
 * A project's objects, and how they and their columns feed each other.
 *
 * @param origins what each column is directly made from
 */
public record Outline(List<Entry> objects, Map<Place, List<Place>> origins) {
    /** How an object in the warehouse stands to its definition and its files. */
    public enum State {
        CURRENT("up to date"),
        FILES_CHANGED("files changed"),
        MODEL_CHANGED("model changed"),
        NOT_LOADED("not loaded"),
        NOT_STORED("not stored");

        private final String label;

        State(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /**
     * An object, or a dictionary's translation.
     *
     * @param description has the fields of the last load
     * @param source its files or its database; null if it has none
     * @param needs the objects that it reads, looks up or links to
     * @param targets the targets that receive it
     */
    public record Entry(
            ObjectDescription description,
            State state,
            Position position,
            List<String> key,
            @Nullable String source,
            List<String> needs,
            List<Link> links,
            List<String> measures,
            List<String> targets) {
        public String name() {
            return description.name();
        }

        public ObjectKind kind() {
            return ObjectKind.of(description.kind());
        }

        public boolean hasStoredRows() {
            return state != State.NOT_LOADED && state != State.NOT_STORED;
        }

        public Entry in(State other) {
            return new Entry(description, other, position, key, source, needs, links, measures, targets);
        }
    }

    /** One arm of a fact's star. */
    public record Link(String name, String dimension, List<String> by) {}

    /**
     * A column of an object or of a source.
     *
     * @param column empty for the whole of it
     */
    public record Place(String holder, String column, boolean isSource) {
        public static Place of(String object, String column) {
            return new Place(object, column, false);
        }
    }

    /** One column is made from another. */
    public record Flow(Place from, Place to) {}

    public Entry object(String name) {
        return objects.stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> MissingException.of(
                        "object", name, objects.stream().map(Entry::name).toList()));
    }

    public List<Entry> ofKind(ObjectKind kind) {
        return objects.stream().filter(entry -> entry.kind() == kind).toList();
    }

    /** An object with all that it needs and all that needs it, however indirectly. */
    public List<Entry> related(String name) {
        List<Flow> all = objects.stream()
                .flatMap(entry ->
                        entry.needs().stream().map(need -> new Flow(Place.of(need, ""), Place.of(entry.name(), ""))))
                .toList();
        Set<String> names = new HashSet<>(Set.of(name));
        through(Place.of(name, ""), all)
                .forEach(flow ->
                        names.addAll(List.of(flow.from().holder(), flow.to().holder())));
        return objects.stream().filter(entry -> names.contains(entry.name())).toList();
    }

    /** All that a column is made from, and all that is made from it. */
    public List<Flow> lineage(Place column) {
        List<Flow> all = new ArrayList<>();
        origins.forEach((to, froms) -> froms.forEach(from -> all.add(new Flow(from, to))));
        return through(column, all);
    }

    private static List<Flow> through(Place place, List<Flow> all) {
        Set<Flow> found = follow(place, all, Flow::to, Flow::from);
        found.addAll(follow(place, all, Flow::from, Flow::to));
        return List.copyOf(found);
    }

    private static Set<Flow> follow(
            Place start, List<Flow> all, Function<Flow, Place> near, Function<Flow, Place> far) {
        Map<Place, List<Flow>> byEnd = all.stream().collect(Collectors.groupingBy(near));
        Set<Flow> found = new LinkedHashSet<>();
        Deque<Place> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            for (Flow flow : byEnd.getOrDefault(open.poll(), List.of())) {
                if (found.add(flow)) {
                    open.add(far.apply(flow));
                }
            }
        }
        return found;
    }
}
