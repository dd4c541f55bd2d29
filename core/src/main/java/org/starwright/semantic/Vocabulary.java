package org.starwright.semantic;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.state.StoredRows;

/** Finds what a query's names stand for. */
final class Vocabulary {
    private final SemanticModel model;

    Vocabulary(SemanticModel model) {
        this.model = model;
    }

    Selection attribute(String typed, String option) {
        return findAttribute(typed)
                .orElseThrow(() -> unknown(option, "attribute", typed, model.attributeNames(attribute -> true)));
    }

    Metric measure(String typed, String option) {
        return findMeasure(typed)
                .orElseThrow(() -> unknown(
                        option,
                        "measure",
                        typed,
                        model.metrics().all().stream().map(Metric::name).toList()));
    }

    Optional<Metric> findMeasure(String typed) {
        return model.metrics()
                .find(typed)
                .or(() -> quoted(typed)
                        .filter(path -> path.size() == 1)
                        .flatMap(path -> model.metrics().find(path.get(0))));
    }

    /** A name is tried as it stands, with each of its dots as the one after the link, and then as quoted parts. */
    Optional<Selection> findAttribute(String typed) {
        for (int dot = typed.indexOf('.'); dot >= 0; dot = typed.indexOf('.', dot + 1)) {
            Optional<Selection> found = qualified(typed.substring(0, dot), typed.substring(dot + 1));
            if (found.isPresent()) {
                return found;
            }
        }
        return quoted(typed)
                .filter(path -> path.size() == 2)
                .flatMap(this::find)
                .or(() -> bare(typed));
    }

    private static Optional<List<String>> quoted(String typed) {
        return Optional.of(Token.split(typed))
                .filter(tokens -> tokens.size() == 1)
                .map(tokens -> tokens.get(0).path());
    }

    Optional<Selection> find(List<String> path) {
        return path.size() == 1
                ? bare(path.get(0))
                : path.size() == 2 ? qualified(path.get(0), path.get(1)) : Optional.empty();
    }

    boolean isDimension(String name) {
        return Stream.concat(model.links().stream().map(Link::name), model.own().keySet().stream())
                .anyMatch(name::equalsIgnoreCase);
    }

    private Optional<Selection> qualified(String dimension, String name) {
        for (Link link : model.links()) {
            if (link.name().equalsIgnoreCase(dimension)) {
                return link.dimension().attributes().find(name).map(attribute -> select(link.name(), link, attribute));
            }
        }
        return model.own().entrySet().stream()
                .filter(own -> own.getKey().equalsIgnoreCase(dimension))
                .flatMap(own ->
                        own.getValue().find(name).map(attribute -> select(own.getKey(), null, attribute)).stream())
                .findFirst()
                .or(() -> model.definition().isNamed(dimension) ? column(name) : Optional.empty());
    }

    /** The model's own attribute or column, a link's natural key, or the one linked attribute of that name. */
    private Optional<Selection> bare(String name) {
        return theOne(name, model.own().keySet().stream())
                .or(() -> column(name))
                .or(() -> model.links().stream()
                        .filter(link -> link.name().equalsIgnoreCase(name))
                        .flatMap(link -> naturalKey(link).stream())
                        .findFirst())
                .or(() -> theOne(name, model.links().stream().map(Link::name)))
                .map(found -> new Selection(name, found.link(), found.column(), found.ordinal()));
    }

    private Optional<Selection> naturalKey(Link link) {
        SharedDimension dimension = link.dimension();
        List<String> key = dimension.keyIsStated()
                ? List.of(dimension.key().name())
                : StoredRows.linkedColumns(dimension.provider().state());
        return key.size() == 1 ? qualified(link.name(), key.get(0)) : Optional.empty();
    }

    private Optional<Selection> theOne(String name, Stream<String> dimensions) {
        List<Selection> found = dimensions
                .flatMap(dimension -> qualified(dimension, name).stream())
                .toList();
        if (found.stream()
                        .map(one -> (one.link() == null ? "" : one.link().name()) + "."
                                + one.column().name())
                        .distinct()
                        .count()
                > 1) {
            throw StarwrightException.model(
                    null,
                    "The model %s has several attributes named '%s'.".formatted(model.name(), name),
                    "Say which: " + Sql.list(found, Selection::name) + ".");
        }
        return found.stream().findFirst();
    }

    private Optional<Selection> column(String name) {
        return Optional.ofNullable(model.provider().fields().get(ColumnNames.normalize(name)))
                .map(column -> new Selection(model.name() + "." + column.name(), null, column, null));
    }

    private static Selection select(String dimension, @Nullable Link link, Attribute attribute) {
        return new Selection(dimension + "." + attribute.name(), link, attribute.column(), attribute.ordinal());
    }

    private StarwrightException unknown(String option, String kind, String typed, List<String> right) {
        return StarwrightException.model(
                null,
                "%s: the model %s has no %s '%s'.".formatted(option, model.name(), kind, typed),
                Hints.nearest(typed, right));
    }
}
