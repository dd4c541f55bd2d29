package org.starwright.semantic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Definition;
import org.starwright.model.Measure;

/** A model's measures. No formula among them leads back to itself. */
public final class Metrics {
    private static final int MOST_LEVELS = 30;
    private static final int MOST_PARTS = 2_000;

    private final Map<String, Metric> byName = new LinkedHashMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private final String subject;

    Metrics(Definition model, Provider provider, String subject) {
        this.subject = subject;
        List<Annotation> annotations = Annotations.doing(model.annotations(), Action.MEASURE, Action.CALCULATED);
        if (annotations.isEmpty()) {
            annotations = List.of(Annotation.of(Action.MEASURE, model.name().position())
                    .with(Option.NAME, "count")
                    .with(Option.AGGREGATE, "count"));
        }
        Annotations.requireDistinctNames(annotations, subject);
        List<String> names = annotations.stream().map(Annotation::name).toList();
        for (Annotation annotation : annotations) {
            if (annotation.name().isEmpty()) {
                Annotations.require(
                        annotation,
                        annotation.has(Option.AGGREGATE) || annotation.action() == Action.CALCULATED
                                ? Option.NAME
                                : Option.FIELD,
                        subject);
            }
            if (annotation.has(Option.OVER_TIME) && model.time() == null) {
                throw Annotations.error(
                        annotation,
                        subject,
                        "has 'over_time', which needs the model's 'time'.",
                        "Add 'time: FIELD' to the model.");
            }
            byName.put(
                    annotation.name(),
                    annotation.action() == Action.MEASURE
                            ? aggregated(annotation, provider)
                            : new Metric.Calculated(
                                    annotation,
                                    FormulaParser.parse(
                                            Annotations.require(annotation, Option.FORMULA, subject),
                                            names,
                                            subject + ": the formula of " + annotation.name())));
        }
        names.forEach(name -> size(name, new ArrayList<>()));
    }

    private Metric aggregated(Annotation annotation, Provider provider) {
        Measure.Aggregate aggregate =
                Measure.Aggregate.valueOf(Objects.requireNonNullElse(annotation.text(Option.AGGREGATE), "sum")
                        .toUpperCase(Locale.ROOT));
        boolean countsRows = aggregate == Measure.Aggregate.COUNT && !annotation.has(Option.FIELD);
        return new Metric.Aggregated(
                annotation,
                aggregate,
                countsRows ? null : provider.column(Annotations.require(annotation, Option.FIELD, subject), subject));
    }

    /** How many parts a measure has once the formulas that it names are spelt out. */
    private int size(String name, List<String> path) {
        if (!(get(name) instanceof Metric.Calculated calculated)) {
            return 0;
        }
        Integer known = sizes.get(name);
        if (known != null) {
            return known;
        }
        boolean loops = path.contains(name);
        path.add(name);
        if (loops) {
            throw Annotations.error(
                    calculated.annotation(),
                    subject,
                    "is in a loop of formulas: " + String.join(" -> ", path.subList(path.indexOf(name), path.size()))
                            + ".",
                    "Compute one of them from other measures.");
        }
        int size = path.size() > MOST_LEVELS
                ? Integer.MAX_VALUE
                : (int) calculated.formula().parts().count()
                        + calculated.formula().references().stream()
                                .mapToInt(other -> size(other, path))
                                .sum();
        if (size > MOST_PARTS) {
            throw Annotations.error(
                    calculated.annotation(),
                    subject,
                    "passes the limit of %s parts or %s levels, with the formulas that it names."
                            .formatted(MOST_PARTS, MOST_LEVELS),
                    "Compute some of it as a column.");
        }
        path.remove(path.size() - 1);
        sizes.put(name, size);
        return size;
    }

    public List<Metric> all() {
        return List.copyOf(byName.values());
    }

    /** The measure of exactly that name. */
    public Metric get(String name) {
        return Objects.requireNonNull(byName.get(name));
    }

    public Optional<Metric> find(String name) {
        return byName.values().stream()
                .filter(metric -> metric.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public List<Metric.Aggregated> aggregated() {
        return byName.values().stream()
                .filter(Metric.Aggregated.class::isInstance)
                .map(Metric.Aggregated.class::cast)
                .toList();
    }
}
