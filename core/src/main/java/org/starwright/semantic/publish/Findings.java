package org.starwright.semantic.publish;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.starwright.model.Annotation;
import org.starwright.semantic.Attribute;
import org.starwright.semantic.Metric;
import org.starwright.semantic.SemanticModel;

/** What a format could not express, in sentences. */
final class Findings {
    private final String tool;
    private final Set<String> sentences = new LinkedHashSet<>();

    Findings(String tool) {
        this.tool = tool;
    }

    void add(SemanticModel model, String sentence) {
        sentences.add(model.name() + ": " + sentence);
    }

    List<String> all() {
        return List.copyOf(sentences);
    }

    /** Notes the options of these attributes and the model's measures that the tool is given only as a label. */
    void onlyLabelled(
            SemanticModel model, Stream<Annotation> annotations, List<Annotation.Option> options, String place) {
        List<Annotation> all = annotations.toList();
        List<String> used = options.stream()
                .filter(option -> all.stream().anyMatch(annotation -> annotation.has(option)))
                .map(option -> "'" + option.word() + "'")
                .toList();
        if (!used.isEmpty()) {
            add(
                    model,
                    "%s does not act on %s here; the values are written as %s."
                            .formatted(tool, String.join(", ", used), place));
        }
    }

    static Stream<Annotation> attributes(SemanticModel model) {
        return Stream.concat(
                        model.links().stream().map(link -> link.dimension().attributes()),
                        model.own().values().stream())
                .flatMap(attributes -> attributes.all().stream())
                .map(Attribute::annotation);
    }

    /**
     * The measures that the tool can compute, each after those that its formula names. The others are reported.
     *
     * @param trial throws {@link Inexpressible} for a measure that the tool cannot compute
     */
    List<Metric> expressible(SemanticModel model, Consumer<Metric> trial) {
        Map<String, Boolean> verdicts = new LinkedHashMap<>();
        model.metrics().all().forEach(metric -> judge(model, metric, trial, verdicts));
        return verdicts.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(verdict -> model.metrics().get(verdict.getKey()))
                .toList();
    }

    private boolean judge(SemanticModel model, Metric metric, Consumer<Metric> trial, Map<String, Boolean> verdicts) {
        Boolean known = verdicts.get(metric.name());
        if (known != null) {
            return known;
        }
        try {
            for (String other : metric instanceof Metric.Calculated calculated
                    ? calculated.formula().references()
                    : List.<String>of()) {
                if (!judge(model, model.metrics().get(other), trial, verdicts)) {
                    throw new Inexpressible("its formula uses " + other);
                }
            }
            trial.accept(metric);
            verdicts.put(metric.name(), true);
            return true;
        } catch (Inexpressible reason) {
            add(
                    model,
                    "the measure %s is left out, since %s, which %s cannot express."
                            .formatted(metric.name(), reason.getMessage(), tool));
            verdicts.put(metric.name(), false);
            return false;
        }
    }

    static void refuseBalance(Metric metric) {
        if (metric instanceof Metric.Aggregated aggregated && aggregated.isBalance()) {
            throw new Inexpressible("it has 'over_time: last'");
        }
    }
}
