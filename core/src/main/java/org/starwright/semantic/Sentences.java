package org.starwright.semantic;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Definition;
import org.starwright.model.Located;
import org.starwright.model.Model;
import org.starwright.model.StoredDimension;
import org.starwright.model.read.MetastoreReader;
import org.starwright.report.SemanticDescription;
import org.starwright.sql.Sql;

/** Sums up shared dimensions, models and each of their annotations in a sentence. */
public final class Sentences {
    private static final String DIMENSION = "shared dimension";
    private static final String MODEL = "model";

    private Sentences() {}

    /** The project's own, and the other projects' shared dimensions in its metastore. */
    public static List<SemanticDescription> list(Model model) {
        List<SemanticDescription> all = new ArrayList<>();
        List<Definition> own = Resolver.dimensions(model);
        own.forEach(definition -> all.add(describe(definition, DIMENSION, List.of())));
        MetastoreReader metastore =
                new MetastoreReader(model.directory(), model.semantics().metastore());
        metastore.all().stream()
                .filter(stored -> metastore.isForeign(stored)
                        && Resolver.named(own, stored.definition().name().text())
                                .isEmpty())
                .forEach(stored -> all.add(describe(stored, List.of())));
        Resolver.models(model).forEach(definition -> all.add(describe(definition, MODEL, List.of())));
        return all;
    }

    public static SemanticDescription of(StoredDimension stored) {
        return describe(
                stored,
                stored.definition().annotations().stream()
                        .map(annotation ->
                                entry(annotation, stored.definition().name().text()))
                        .toList());
    }

    public static SemanticDescription of(SharedDimension dimension) {
        List<SemanticDescription.Entry> entries = new ArrayList<>();
        if (!dimension.keyIsStated()) {
            entries.add(entry(
                    Annotation.of(
                                    Annotation.Action.KEY,
                                    dimension.definition().name().position())
                            .with(Option.FIELD, dimension.key().name()),
                    dimension.name()));
        }
        dimension.definition().annotations().stream()
                .filter(annotation -> annotation.action() == Annotation.Action.KEY)
                .forEach(key -> entries.add(entry(key, dimension.name())));
        add(entries, dimension.name(), dimension.attributes());
        return describe(dimension.definition(), DIMENSION, entries);
    }

    public static SemanticDescription of(SemanticModel model) {
        List<SemanticDescription.Entry> entries = new ArrayList<>();
        model.metrics().all().forEach(metric -> entries.add(entry(metric.annotation(), model.name())));
        model.links().forEach(link -> entries.add(entry(link.annotation(), model.name())));
        model.own().forEach((dimension, attributes) -> add(entries, dimension, attributes));
        return describe(model.definition(), MODEL, entries);
    }

    private static void add(List<SemanticDescription.Entry> entries, String dimension, Attributes attributes) {
        attributes.all().forEach(attribute -> entries.add(entry(attribute.annotation(), dimension)));
        attributes
                .hierarchies()
                .forEach(hierarchy -> entries.add(new SemanticDescription.Entry(
                        "hierarchy",
                        hierarchy.name(),
                        null,
                        "The hierarchy %s of %s has the levels %s."
                                .formatted(
                                        hierarchy.name(), dimension, Sql.list(hierarchy.levels(), Attribute::name)))));
    }

    private static SemanticDescription describe(StoredDimension stored, List<SemanticDescription.Entry> entries) {
        return describe(
                stored.definition(), DIMENSION, "Saved to the metastore by the project " + stored.project(), entries);
    }

    private static SemanticDescription describe(
            Definition definition, String kind, List<SemanticDescription.Entry> entries) {
        Located base = definition.basedOn();
        return describe(
                definition,
                kind,
                base != null && definition.provider() == null
                        ? "Based on " + base.text()
                        : "Provided by " + definition.providerOrName(),
                entries);
    }

    private static SemanticDescription describe(
            Definition definition, String kind, String origin, List<SemanticDescription.Entry> entries) {
        String description = definition.description();
        return new SemanticDescription(
                definition.name().text(),
                kind,
                (description == null ? "" : clause(description) + ". ") + origin + ".",
                entries);
    }

    private static SemanticDescription.Entry entry(Annotation annotation, String owner) {
        String field = annotation.text(Option.FIELD);
        String name = annotation.name();
        StringBuilder sentence = new StringBuilder(
                switch (annotation.action()) {
                    case KEY -> "%s is the key of %s".formatted(field, owner);
                    case ATTRIBUTE -> "%s is the attribute %s of %s".formatted(field, name, owner);
                    case MEASURE -> "%s is the %s".formatted(name, aggregate(annotation));
                    case CALCULATED ->
                        "%s is calculated as %s"
                                .formatted(name, clause(String.valueOf(annotation.text(Option.FORMULA))));
                    case LINK ->
                        "%s links to the shared dimension %s as %s"
                                .formatted(field, annotation.text(Option.SHARED), name);
                });
        annotation.options().forEach((option, value) -> sentence.append(remark(option, clause(value.text()))));
        return new SemanticDescription.Entry(annotation.action().word(), name, field, sentence + ".");
    }

    private static String aggregate(Annotation measure) {
        String field = measure.text(Option.FIELD);
        return switch (Objects.requireNonNullElse(measure.text(Option.AGGREGATE), "sum")) {
            case "count" -> field == null ? "number of rows" : "number of values of " + field;
            case "count_distinct" -> "number of distinct values of " + field;
            case "avg" -> "average of " + field;
            case "min" -> "least " + field;
            case "max" -> "greatest " + field;
            default -> "sum of " + field;
        };
    }

    private static String remark(Option option, String value) {
        return switch (option) {
            case HIERARCHY -> ", in the hierarchy " + value;
            case PARENT -> ", under " + value;
            case ORDINAL -> ", sorted by " + value;
            case UNIQUE, HIDDEN -> value.equals("true") ? ", " + option.word() : "";
            case TIME -> ", a time level of " + value.replace('_', ' ');
            case GEO -> ", a " + value.replace('_', ' ') + " on a map";
            case LATITUDE, LONGITUDE -> ", with the " + option.word() + " " + value;
            case WHERE -> ", where " + value;
            case OVER_TIME -> ", on the last date that has data";
            case FORMAT -> ", shown as " + value;
            case DESCRIPTION -> ": " + value;
            default -> "";
        };
    }

    private static String clause(String text) {
        return text.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
    }
}
