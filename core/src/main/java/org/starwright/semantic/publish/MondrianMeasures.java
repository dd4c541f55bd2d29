package org.starwright.semantic.publish;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.model.Annotation.Option;
import org.starwright.model.Measure;
import org.starwright.semantic.Metric;
import org.starwright.semantic.SemanticModel;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Writes the measures and calculated members of one Mondrian cube. */
final class MondrianMeasures {
    private final SemanticModel model;
    private final Engine engine;

    private final MdxFormula formulas = new MdxFormula();
    private final Names names = new Names();
    private final Map<String, @Nullable String> inputs = new HashMap<>();
    private final Set<String> negated = new HashSet<>();
    private final List<Element> stored = new ArrayList<>();
    private final List<Element> calculated = new ArrayList<>();

    MondrianMeasures(SemanticModel model, Star star, Engine engine) {
        this.model = model;
        this.engine = engine;

        model.metrics().all().forEach(metric -> names.take(metric.name()));
        for (Metric.Aggregated metric : model.metrics().aggregated()) {
            Column column = metric.column();
            // Rolled up from Mondrian's cache, a maximum that is not positive turns null. A minimum is sound.
            if (metric.aggregate() == Measure.Aggregate.MAX
                    && column != null
                    && column.type().isNumber()
                    && anyRow(column, " <= 0")) {
                negated.add(metric.name());
            }
            inputs.put(
                    metric.name(),
                    star.input(metric, (negated.contains(metric.name()) ? "-" : "") + metric.input(star::own)));
        }
    }

    private boolean anyRow(Column column, String test) {
        return !engine.query("SELECT 1 FROM %s WHERE %s%s LIMIT 1"
                        .formatted(model.provider().table(), Sql.name(column.name()), test))
                .isEmpty();
    }

    /**
     * The elements, in the order that Mondrian asks for.
     *
     * @param days the dimension of the dates that balances go by
     */
    List<Element> elements(List<Metric> metrics, Places.Relation rows, String days) {
        for (Metric metric : metrics) {
            if (metric instanceof Metric.Calculated formula) {
                calculate(metric, formulas.nullable(formula.formula()));
            } else {
                String input = inputs.get(metric.name());
                add((Metric.Aggregated) metric, input == null ? null : rows.column(input), MdxFormula.bracketed(days));
            }
        }
        if (stored.isEmpty()) {
            count("rows", null);
        }
        return Stream.concat(stored.stream(), calculated.stream()).toList();
    }

    private void add(Metric.Aggregated metric, @Nullable String column, String days) {
        if (!metric.isBalance() && !negated.contains(metric.name()) && !mayBeMisread(metric)) {
            show(measure(metric.name(), column, metric), metric);
            return;
        }
        String raw = names.take(metric.name() + " as stored");
        measure(raw, column, metric).set("visible", false);
        String value = (negated.contains(metric.name()) ? "0 - " : "") + formulas.measure(raw);
        String hasData = count(metric.name() + " rows", column) + " > 0";
        calculate(
                metric,
                metric.isBalance()
                        ? "Sum(Tail(Filter(%1$s.[Day].Members, %2$s and %1$s.CurrentMember.Name <> \"#null\"), 1), %3$s)"
                                .formatted(days, hasData, value)
                        : formulas.choice(hasData, value, "null"));
    }

    /** An aggregate of no values comes out of Mondrian's cache as 1.2345E-8, and out of DuckDB's driver as NaN. */
    private boolean mayBeMisread(Metric.Aggregated metric) {
        Column column = metric.column();
        if (column == null
                || !(metric.isAdditive() || (isExtreme(metric) && column.type().isNumber()))) {
            return false;
        }
        return metric.condition().isPresent() || anyRow(column, " IS NULL");
    }

    private static boolean isExtreme(Metric.Aggregated metric) {
        return metric.aggregate() == Measure.Aggregate.MIN || metric.aggregate() == Measure.Aggregate.MAX;
    }

    /** Adds a hidden count, and returns its MDX. */
    private String count(String wish, @Nullable String column) {
        String name = names.take(wish);
        stored.add(new Element("Measure")
                .set("name", name)
                .set("column", column)
                .set("aggregator", "count")
                .set("visible", false));
        return formulas.measure(name);
    }

    private Element measure(String name, @Nullable String column, Metric.Aggregated metric) {
        Measure.Aggregate aggregate = negated.contains(metric.name()) ? Measure.Aggregate.MIN : metric.aggregate();
        Column input = metric.column();
        Element measure = new Element("Measure")
                .set("name", name)
                .set("column", column)
                .set(
                        "aggregator",
                        aggregate == Measure.Aggregate.COUNT_DISTINCT
                                ? "distinct-count"
                                : aggregate.name().toLowerCase(Locale.ROOT))
                .set(
                        "datatype",
                        isExtreme(metric) && input != null && !input.type().isNumber() ? "String" : null);
        stored.add(measure);
        return measure;
    }

    private void calculate(Metric metric, String formula) {
        Element member =
                new Element("CalculatedMember").set("name", metric.name()).set("dimension", "Measures");
        show(member, metric);
        member.add("Formula").text(formula);
        calculated.add(member);
    }

    private static void show(Element measure, Metric metric) {
        measure.set("formatString", metric.annotation().text(Option.FORMAT))
                .set("visible", metric.isHidden() ? "false" : null)
                .set("description", metric.annotation().text(Option.DESCRIPTION));
    }
}
