package org.starwright.semantic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;

/** The attributes of one dimension, and the hierarchies among them. */
public record Attributes(List<Attribute> all, List<Hierarchy> hierarchies) {
    private static final int MOST_LEVELS = 100;

    /** Levels, top first. */
    public record Hierarchy(String name, List<Attribute> levels) {}

    /**
     * Fits attribute annotations to their provider.
     *
     * @param listed hierarchies that are given as lists of fields
     */
    static Attributes of(
            String dimension,
            List<Annotation> annotations,
            List<Dimension.Hierarchy> listed,
            Provider provider,
            String subject) {
        Annotations.requireDistinctNames(annotations, subject);
        Attributes flat = new Attributes(
                annotations.stream()
                        .map(annotation -> attribute(annotation, provider, subject))
                        .toList(),
                List.of());
        Map<String, Hierarchy> hierarchies = new LinkedHashMap<>();
        for (Dimension.Hierarchy hierarchy : listed) {
            List<Attribute> levels = hierarchy.levels().stream()
                    // A tree has as many levels as its rows make.
                    .filter(level -> provider.fields().containsKey(level.text()) || !Dataset.isTreeColumn(level.text()))
                    .map(level -> flat.require(
                            level,
                            subject + ": the hierarchy " + hierarchy.name().text() + " has the level"))
                    .toList();
            if (!levels.isEmpty()) {
                hierarchies.put(
                        hierarchy.name().text().toLowerCase(Locale.ROOT),
                        new Hierarchy(hierarchy.name().text(), levels));
            }
        }
        for (List<Attribute> levels : flat.branches(subject)) {
            String name = levels.stream()
                    .map(level -> level.annotation().text(Option.HIERARCHY))
                    .filter(Objects::nonNull)
                    .reduce(dimension, (upper, lower) -> lower);
            while (hierarchies.containsKey(name.toLowerCase(Locale.ROOT))) {
                name += " " + levels.get(levels.size() - 1).name();
            }
            hierarchies.put(name.toLowerCase(Locale.ROOT), new Hierarchy(name, levels));
        }
        return new Attributes(flat.all, List.copyOf(hierarchies.values()));
    }

    private static Attribute attribute(Annotation annotation, Provider provider, String subject) {
        boolean isLocation = "location".equals(annotation.text(Option.GEO));
        List<Column> coordinates = new ArrayList<>();
        for (Option option : List.of(Option.LATITUDE, Option.LONGITUDE)) {
            if (isLocation) {
                coordinates.add(provider.column(Annotations.require(annotation, option, subject), subject));
            } else if (annotation.has(option)) {
                throw Annotations.error(
                        annotation,
                        subject,
                        "has '" + option.word() + "', but is no location.",
                        "Add 'geo: location'.");
            }
        }
        return new Attribute(
                annotation,
                provider.column(Annotations.require(annotation, Option.FIELD, subject), subject),
                annotation
                        .find(Option.ORDINAL)
                        .map(field -> provider.column(field, subject))
                        .orElse(null),
                coordinates);
    }

    /** The attribute of that name, or else one of that field. */
    public Optional<Attribute> find(String name) {
        for (Attribute attribute : all) {
            if (attribute.name().equalsIgnoreCase(name)) {
                return Optional.of(attribute);
            }
        }
        String field = ColumnNames.normalize(name);
        return all.stream()
                .filter(attribute -> field.equals(attribute.annotation().text(Option.FIELD)))
                .min(Comparator.comparing(Attribute::name));
    }

    private Attribute require(Located name, String lead) {
        return find(name.text())
                .orElseThrow(() -> StarwrightException.model(
                        name.position(),
                        "%s '%s', which is no attribute of its dimension.".formatted(lead, name.text()),
                        Hints.nearest(
                                name.text(), all.stream().map(Attribute::name).toList())));
    }

    /** The path to each lowest level that parents or a named hierarchy make: longest first, whatever the file's order. */
    private List<List<Attribute>> branches(String subject) {
        List<List<Attribute>> paths = all.stream()
                .filter(attribute -> attribute.annotation().has(Option.PARENT)
                        || attribute.annotation().has(Option.HIERARCHY))
                .map(attribute -> path(attribute, subject))
                .toList();
        Set<String> parents = paths.stream()
                .flatMap(path -> path.subList(0, path.size() - 1).stream())
                .map(Attribute::name)
                .collect(Collectors.toSet());
        return paths.stream()
                .filter(path -> !parents.contains(path.get(path.size() - 1).name()))
                .sorted(Comparator.comparing((List<Attribute> path) -> -path.size())
                        .thenComparing(path -> path.get(path.size() - 1).name()))
                .toList();
    }

    private List<Attribute> path(Attribute lowest, String subject) {
        List<Attribute> path = new ArrayList<>(List.of(lowest));
        for (Optional<Located> parent = lowest.annotation().find(Option.PARENT);
                parent.isPresent();
                parent = path.get(0).annotation().find(Option.PARENT)) {
            Attribute above = require(parent.get(), subject + ": " + path.get(0).name() + " has the parent");
            boolean loops = path.stream().anyMatch(level -> level.name().equals(above.name()));
            path.add(0, above);
            if (loops || path.size() > MOST_LEVELS) {
                throw StarwrightException.model(
                        parent.get().position(),
                        "%s: parents form a loop, or pass the limit of %s levels: %s."
                                .formatted(
                                        subject,
                                        MOST_LEVELS,
                                        path.stream().map(Attribute::name).collect(Collectors.joining(" -> "))),
                        "Remove the 'parent' of the top level.");
            }
        }
        return path;
    }

    /** Those that are a level of no hierarchy. */
    public List<Attribute> loose() {
        Set<String> levels = hierarchies.stream()
                .flatMap(hierarchy -> hierarchy.levels().stream())
                .map(Attribute::name)
                .collect(Collectors.toSet());
        return all.stream()
                .filter(attribute -> !levels.contains(attribute.name()))
                .toList();
    }
}
