package org.starwright.model.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;

/** Reads injected files, and lays them over the model so that their annotations join its own. */
final class Injections {
    private static final String ANNOTATIONS = AnnotationReader.ANNOTATIONS.name();
    private static final Map<String, String> SECTION_OF_COLUMN = Map.of(
            "shared_dimension", SemanticsReader.SHARED_DIMENSIONS.name(), "model", SemanticsReader.MODELS.name());
    private static final Set<String> DEFINITION_COLUMNS =
            Set.of(DefinitionReader.PROVIDER.name(), DefinitionReader.BASED_ON.name());

    private Injections() {}

    /** A table of annotations, in the model's shape. */
    static Mapping ofRows(Sequence rows) {
        Mapping model = new Mapping(List.of(), rows.position());
        Map<String, List<Node>> annotations = new HashMap<>();
        for (Node item : rows.items()) {
            List<Mapping.Entry> cells = ((Mapping) item)
                    .entries().stream().filter(cell -> !cell.value().isNull()).toList();
            List<Mapping.Entry> owners = cells.stream()
                    .filter(cell -> SECTION_OF_COLUMN.containsKey(cell.name()))
                    .toList();
            if (owners.size() != 1) {
                throw StarwrightException.model(
                        item.position(),
                        "The row must say whose annotation it is, in one of the columns 'shared_dimension' and 'model'.",
                        "Fill in exactly one of them.");
            }
            String section =
                    Objects.requireNonNull(SECTION_OF_COLUMN.get(owners.get(0).name()));
            Scalar name = (Scalar) owners.get(0).value();
            List<Node> own = annotations.computeIfAbsent(
                    section + "." + name.text().toLowerCase(Locale.ROOT), absent -> new ArrayList<>());
            own.add(new Mapping(
                    cells.stream()
                            .filter(cell -> !SECTION_OF_COLUMN.containsKey(cell.name())
                                    && !DEFINITION_COLUMNS.contains(cell.name()))
                            .toList(),
                    item.position()));
            Mapping definition = new Mapping(
                            cells.stream()
                                    .filter(cell -> DEFINITION_COLUMNS.contains(cell.name()))
                                    .toList(),
                            item.position())
                    .overlaidWith(single(ANNOTATIONS, new Sequence(own, item.position())));
            model = model.overlaidWith(
                    single(section, new Mapping(List.of(new Mapping.Entry(name, definition)), item.position())));
        }
        return model;
    }

    /**
     * The overlay, with the annotations of what lies below put before its own.
     *
     * @param annotationsOnly whether it says nothing else of the definitions that lie below
     */
    static Mapping joined(Mapping below, Mapping overlay, boolean annotationsOnly) {
        Mapping joined = overlay;
        for (String section : List.of(SemanticsReader.SHARED_DIMENSIONS.name(), SemanticsReader.MODELS.name())) {
            List<Mapping.Entry> definitions = new ArrayList<>();
            for (Mapping.Entry entry : overlay.child(section).entries()) {
                Optional<String> known = below.child(section).names().stream()
                        .filter(entry.name()::equalsIgnoreCase)
                        .findFirst();
                definitions.add(
                        known.isPresent() && entry.value() instanceof Mapping above
                                ? new Mapping.Entry(
                                        entry.key(),
                                        afterThoseOf(
                                                below.child(section).child(known.get()),
                                                annotationsOnly ? annotationsOf(above) : above))
                                : entry);
            }
            if (!definitions.isEmpty()) {
                joined = joined.without(section)
                        .overlaidWith(single(section, new Mapping(definitions, overlay.position())));
            }
        }
        return joined;
    }

    private static Mapping annotationsOf(Mapping definition) {
        return new Mapping(definition.find(ANNOTATIONS).stream().toList(), definition.position());
    }

    /** The upper definition, with the lower one's annotations before its own if they come from another file. */
    static Mapping afterThoseOf(Mapping below, Mapping above) {
        if (below.find(ANNOTATIONS).map(Mapping.Entry::value).orElse(null) instanceof Sequence first
                && above.find(ANNOTATIONS).map(Mapping.Entry::value).orElse(null) instanceof Sequence second
                && !first.position().file().equals(second.position().file())) {
            List<Node> both = Stream.concat(first.items().stream(), second.items().stream())
                    .toList();
            return above.overlaidWith(single(ANNOTATIONS, new Sequence(both, second.position())));
        }
        return above;
    }

    private static Mapping single(String key, Node value) {
        return new Mapping(
                List.of(new Mapping.Entry(new Scalar(key, Scalar.Style.PLAIN, value.position()), value)),
                value.position());
    }
}
