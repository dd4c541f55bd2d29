package org.starwright.model.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.starwright.error.Position;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;

/** Fills in a model's variables, and stamps out each entry that has {@code for_each} once per row of its file. */
final class Templates {
    static final Key FOR_EACH = new Key(
            "for_each", Shapes.TEXT, "A CSV, YAML or JSON file. Each row makes one object, with ${column} filled in.");

    private final Path project;
    private final Variables variables;
    private final Budget budget;

    Templates(Path project, Variables variables, Budget budget) {
        this.project = project;
        this.variables = variables;
        this.budget = budget;
    }

    /**
     * Expands a whole model.
     *
     * @param written the model before any overlay. An entry that only an overlay has may amend a stamped object.
     */
    Mapping expand(Mapping model, Mapping written) {
        List<Mapping.Entry> sections = new ArrayList<>();
        for (Mapping.Entry section : model.entries()) {
            Node filled = section.value() instanceof Mapping entries
                    ? section(
                            entries, new HashSet<>(written.child(section.name()).names()))
                    : variables.fill(section.value(), Map.of());
            sections.add(new Mapping.Entry(section.key(), filled));
        }
        return new Mapping(List.copyOf(sections), model.position());
    }

    private Mapping section(Mapping section, Set<String> written) {
        List<Mapping.Entry> entries = new ArrayList<>();
        Map<String, Integer> stampedAt = new HashMap<>();
        for (Mapping.Entry entry : section.entries()) {
            if (entry.value() instanceof Mapping body
                    && body.find(FOR_EACH.name()).isPresent()) {
                for (Mapping.Entry stamped : stamp(entry.key(), body)) {
                    stampedAt.put(stamped.name().toLowerCase(Locale.ROOT), entries.size());
                    entries.add(stamped);
                }
                continue;
            }
            Mapping.Entry filled = fill(entry.key(), entry.value(), Map.of());
            Integer amended = written.contains(entry.name())
                    ? null
                    : stampedAt.get(filled.name().toLowerCase(Locale.ROOT));
            if (amended != null
                    && entries.get(amended).value() instanceof Mapping below
                    && filled.value() instanceof Mapping above) {
                entries.set(
                        amended,
                        new Mapping.Entry(
                                entries.get(amended).key(), below.overlaidWith(Injections.afterThoseOf(below, above))));
            } else {
                entries.add(filled);
            }
        }
        return new Mapping(List.copyOf(entries), section.position());
    }

    private List<Mapping.Entry> stamp(Scalar name, Mapping template) {
        Node typed = template.find(FOR_EACH.name()).orElseThrow().value();
        Value file = new Value(variables.fill(typed, Map.of()), name + "." + FOR_EACH.name(), typed.position());
        Mapping body = template.without(FOR_EACH.name());
        Map<String, Position> rowsByName = new HashMap<>();
        List<Mapping.Entry> stamped = new ArrayList<>();
        for (TemplateRows.Row row : TemplateRows.read(project, file, budget)) {
            Mapping.Entry object = fill(name, body, row.cells());
            Position earlier = rowsByName.put(object.name().toLowerCase(Locale.ROOT), row.position());
            if (earlier != null) {
                throw file.error(
                        "The rows " + earlier + " and " + row.position() + " both make '" + object.name() + "'.",
                        "Put a ${column} that differs in each row into the name.");
            }
            stamped.add(object);
        }
        return stamped;
    }

    private Mapping.Entry fill(Scalar name, Node body, Map<String, Scalar> row) {
        return new Mapping.Entry(variables.fillKey(name, row), variables.fill(body, row));
    }
}
