package org.starwright.semantic.publish;

import static org.starwright.semantic.publish.MalloyFormula.quoted;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.semantic.Attribute;
import org.starwright.semantic.Attributes;
import org.starwright.semantic.Link;
import org.starwright.semantic.Metric;
import org.starwright.semantic.SemanticModel;
import org.starwright.sql.Sql;

/**
 * Writes one model for Malloy: a source of its rows, joined to a source for each link. Columns and fields share one
 * namespace there, so each source takes just the columns that it needs, and puts an underscore before their names.
 */
final class MalloyModel {
    private static final List<Option> LABELS =
            List.of(Option.ORDINAL, Option.TIME, Option.GEO, Option.LATITUDE, Option.LONGITUDE);

    private final SemanticModel model;
    private final Places places;
    private final Findings findings;
    private final Star star;
    private final MalloyFormula formulas = new MalloyFormula();

    /** One source's statements, and the columns that they read. */
    private final class Source {
        private final Places.Relation relation;
        private final Names names = new Names();
        private final Map<String, String> columns = new LinkedHashMap<>();
        private final StringBuilder statements = new StringBuilder();

        Source(Places.Relation relation) {
            this.relation = relation;
        }

        String column(String column) {
            return quoted(columns.computeIfAbsent(relation.column(column), own -> names.take("_" + own)));
        }

        void add(String statement, @Nullable Annotation annotation) {
            statements
                    .append(annotation == null ? "" : tags(annotation).indent(2))
                    .append("  ")
                    .append(statement)
                    .append('\n');
        }

        void addDimension(String name, Attribute attribute) {
            add(
                    "dimension: %s is %s"
                            .formatted(quoted(name), column(attribute.column().name())),
                    attribute.annotation());
        }

        String text(String name, @Nullable String description) {
            String sql = relation.sql();
            String origin = sql == null
                    ? "table(" + string(places.table(relation.location())) + ")"
                    : "sql(\"\"\"\n  " + sql + "\n\"\"\")";
            String taken = columns.isEmpty()
                    ? ""
                    : "  accept: %s\n  rename:\n%s"
                            .formatted(
                                    Sql.list(columns.keySet(), MalloyFormula::quoted),
                                    columns.entrySet().stream()
                                            .map(column -> "    " + quoted(column.getValue()) + " is "
                                                    + quoted(column.getKey()) + "\n")
                                            .collect(Collectors.joining()));
            return "%ssource: %s is %s.%s extend {\n%s%s}\n"
                    .formatted(
                            comment(description), quoted(name), quoted(places.connection()), origin, taken, statements);
        }
    }

    MalloyModel(SemanticModel model, Places places, Findings findings) {
        this.model = model;
        this.places = places;
        this.findings = findings;
        this.star = new Star(model, places);
    }

    String text() {
        List<Metric> metrics = findings.expressible(model, this::attempt);
        Map<String, @Nullable String> inputs = new HashMap<>();
        metrics.stream()
                .filter(Metric.Aggregated.class::isInstance)
                .forEach(metric -> inputs.put(metric.name(), star.input((Metric.Aggregated) metric)));
        List<String> foreignKeys = model.links().stream().map(star::foreignKey).toList();
        Source rows = new Source(star.rows());
        metrics.forEach(metric -> rows.names.take(metric.name()));
        List<String> sources = new ArrayList<>();
        for (int index = 0; index < foreignKeys.size(); index++) {
            sources.add(join(rows, model.links().get(index), foreignKeys.get(index)));
        }
        model.own()
                .forEach((dimension, attributes) -> attributes
                        .all()
                        .forEach(attribute -> rows.addDimension(
                                name(rows, attribute.name(), dimension + "." + attribute.name()), attribute)));
        for (Metric metric : metrics) {
            String input = inputs.get(metric.name());
            String value = metric instanceof Metric.Calculated calculated
                    ? formulas.nullable(calculated.formula())
                    : input == null ? "count()" : aggregate((Metric.Aggregated) metric, rows.column(input));
            rows.add("measure: %s is %s".formatted(quoted(metric.name()), value), metric.annotation());
        }
        sources.add(rows.text(model.name(), model.definition().description()));
        report();
        return String.join("\n", sources);
    }

    private void attempt(Metric metric) {
        Findings.refuseBalance(metric);
        if (metric instanceof Metric.Calculated calculated) {
            formulas.nullable(calculated.formula());
        } else if (((Metric.Aggregated) metric)
                .condition()
                .filter(sql -> sql.contains("%{") || sql.contains("\"\"\""))
                .isPresent()) {
            throw new Inexpressible("its 'where' holds %{ or three double quotes");
        }
    }

    private String name(Source source, String wish, String otherwise) {
        String name = source.names.take(wish, otherwise);
        if (!name.equals(wish)) {
            findings.add(
                    model, "one %s is called %s, since Malloy's fields share one namespace.".formatted(wish, name));
        }
        return name;
    }

    /** Joins a link's members to the rows, and returns their source. */
    private String join(Source rows, Link link, String foreignKey) {
        Source members = new Source(star.members(link));
        List<Attribute> attributes = link.dimension().attributes().all();
        attributes.forEach(attribute -> members.names.take(attribute.name()));
        members.add("primary_key: " + members.column(star.primaryKey(link)), null);
        attributes.forEach(attribute -> members.addDimension(attribute.name(), attribute));
        String source = model.name() + "." + link.name();
        String name = name(rows, link.name(), source);
        rows.add(
                "join_one: %s is %s with %s".formatted(quoted(name), quoted(source), rows.column(foreignKey)),
                link.annotation());
        return members.text(source, link.dimension().definition().description());
    }

    private static String aggregate(Metric.Aggregated metric, String input) {
        return switch (metric.aggregate()) {
            // Malloy's sum of no values is 0.
            case SUM -> "pick sum(%1$s) when min(%1$s) is not null else null".formatted(input);
            case COUNT -> "count() { where: %s is not null }".formatted(input);
            case COUNT_DISTINCT -> "count(" + input + ")";
            case AVG, MIN, MAX -> metric.aggregate().name().toLowerCase(Locale.ROOT) + "(" + input + ")";
        };
    }

    private static String tags(Annotation annotation) {
        StringBuilder tags = new StringBuilder(comment(annotation.text(Option.DESCRIPTION)));
        if (annotation.flag(Option.HIDDEN)) {
            tags.append("# hidden\n");
        }
        annotation
                .find(Option.FORMAT)
                .ifPresent(format ->
                        tags.append("# number=").append(string(format.text())).append('\n'));
        Stream.concat(Stream.of(Option.PARENT), LABELS.stream())
                .forEach(option -> annotation
                        .find(option)
                        .ifPresent(value ->
                                tags.append("#(starwright) %s=%s\n".formatted(option.word(), string(value.text())))));
        return tags.toString();
    }

    private static String comment(@Nullable String description) {
        return description == null
                ? ""
                : description.lines().map(line -> "#\" " + line + "\n").collect(Collectors.joining());
    }

    private static String string(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
    }

    private void report() {
        List<String> hierarchies = Stream.concat(
                        model.links().stream().map(link -> link.dimension().attributes()),
                        model.own().values().stream())
                .flatMap(attributes -> attributes.hierarchies().stream())
                .map(Attributes.Hierarchy::name)
                .distinct()
                .toList();
        if (!hierarchies.isEmpty()) {
            findings.add(
                    model,
                    "Malloy has no hierarchies, so the levels of %s are plain dimensions."
                            .formatted(String.join(", ", hierarchies)));
        }
        findings.onlyLabelled(model, Findings.attributes(model), LABELS, "annotations");
    }
}
