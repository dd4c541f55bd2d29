package org.starwright.semantic;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Definition;
import org.starwright.model.Located;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * A model, fitted to its provider and its shared dimensions.
 *
 * @param definition all that it says, with its defaults filled in
 * @param time the column that its balances go by; null if it has none
 * @param own the attributes of its own rows, by the name of their dimension
 */
public record SemanticModel(
        Definition definition,
        Provider provider,
        @Nullable Column time,
        List<Link> links,
        Map<String, Attributes> own,
        Metrics metrics) {

    public String name() {
        return definition.name().text();
    }

    /** Some of its attributes, as a query names them. */
    public List<String> attributeNames(Predicate<Attribute> wanted) {
        List<String> names = new ArrayList<>();
        BiConsumer<String, Attributes> add = (dimension, attributes) -> attributes.all().stream()
                .filter(wanted)
                .forEach(attribute -> names.add(dimension + "." + attribute.name()));
        links.forEach(link -> add.accept(link.name(), link.dimension().attributes()));
        own.forEach(add);
        return names;
    }

    static String subject(Definition definition) {
        return "The model " + definition.name().text();
    }

    static SemanticModel of(Definition definition, Provider provider, List<Link> links) {
        String subject = subject(definition);
        for (Annotation key : Annotations.doing(definition.annotations(), Action.KEY)) {
            throw Annotations.error(
                    key,
                    subject,
                    "cannot apply: only a shared dimension has a key.",
                    "Remove it, or use 'action: link'.");
        }
        Metrics metrics = new Metrics(definition, provider, subject);
        Located time = definition.time();
        boolean hasBalance = metrics.aggregated().stream().anyMatch(Metric.Aggregated::isBalance);
        return new SemanticModel(
                definition,
                provider,
                hasBalance && time != null ? provider.column(time, subject) : null,
                links,
                ownDimensions(definition, provider, links),
                metrics);
    }

    private static Map<String, Attributes> ownDimensions(Definition definition, Provider provider, List<Link> links) {
        String subject = subject(definition);
        List<Annotation> attributes = Annotations.doing(definition.annotations(), Action.ATTRIBUTE);
        Map<String, List<Annotation>> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Annotation attribute : attributes) {
            String dimension = dimensionOf(attribute, attributes);
            if (links.stream().anyMatch(link -> link.name().equalsIgnoreCase(dimension))) {
                throw Annotations.error(
                        attribute,
                        subject,
                        "is in the dimension " + dimension + ", which is the name of a link.",
                        "Give it another 'dimension'.");
            }
            groups.computeIfAbsent(dimension, name -> new ArrayList<>()).add(attribute);
        }
        Map<String, Attributes> own = new LinkedHashMap<>();
        groups.forEach((name, group) -> own.put(name, Attributes.of(name, group, List.of(), provider, subject)));
        return own;
    }

    /** An attribute that names no dimension is in its parent's, or else in one of its own name. */
    private static String dimensionOf(Annotation attribute, List<Annotation> all) {
        Set<Annotation> climbed = new HashSet<>();
        Annotation top = attribute;
        while (!top.has(Option.DIMENSION) && top.has(Option.PARENT) && climbed.add(top)) {
            String parent = top.text(Option.PARENT);
            Annotation above = all.stream()
                    .filter(other -> other.name().equalsIgnoreCase(parent))
                    .findFirst()
                    .or(() -> all.stream()
                            .filter(other ->
                                    String.valueOf(other.text(Option.FIELD)).equalsIgnoreCase(parent))
                            .findFirst())
                    .orElse(top);
            top = above;
        }
        // Attributes in a loop of parents meet in one dimension, where the loop is reported.
        return top.has(Option.DIMENSION) || !top.has(Option.PARENT)
                ? Objects.requireNonNullElse(top.text(Option.DIMENSION), top.name())
                : "";
    }

    /** The SQL of a row's date, given that of its time. */
    public String day(Function<Column, String> spelling) {
        Column column = Objects.requireNonNull(time);
        return column.type().is(SqlType.Kind.TIMESTAMP)
                ? Sql.cast(spelling.apply(column), SqlType.DATE)
                : spelling.apply(column);
    }
}
