package org.starwright.model.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;
import org.starwright.sql.ColumnNames;

/** Fills in {@code ${name}} and {@code ${env:NAME}}. It works on parsed text, so no value can change the structure. */
final class Variables {
    private static final int MOST_LEVELS = 50;
    private static final String FROM_PROCESS = "env:";
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*)(})?");

    private final Map<String, Scalar> declared = new LinkedHashMap<>();
    private final Map<String, Scalar> resolved = new HashMap<>();
    private final Set<String> resolving = new LinkedHashSet<>();
    private final Budget budget;

    Variables(Mapping declarations, Map<String, String> overrides, Budget budget) {
        this.budget = budget;
        declarations.entries().forEach(entry -> declared.put(entry.name(), (Scalar) entry.value()));
        new TreeMap<>(overrides).forEach((name, value) -> {
            if (!declared.containsKey(name)) {
                throw StarwrightException.model(
                        declarations.position(),
                        "--set " + name + ": 'variables' declares no variable named '" + name + "'.",
                        hint(name, declared.keySet()));
            }
            resolved.put(name, new Scalar(value, Scalar.Style.QUOTED, declarations.position()));
        });
    }

    /** Fills in a whole node. A template's row comes before the variables. */
    Node fill(Node node, Map<String, Scalar> row) {
        if (node instanceof Scalar scalar) {
            return fillText(scalar, row);
        }
        budget.spend(0, node.position());
        if (node instanceof Sequence list) {
            return new Sequence(
                    list.items().stream().map(item -> fill(item, row)).toList(), node.position());
        }
        List<Mapping.Entry> entries = new ArrayList<>();
        for (Mapping.Entry entry : ((Mapping) node).entries()) {
            entries.add(new Mapping.Entry(fillKey(entry.key(), row), fill(entry.value(), row)));
        }
        return new Mapping(List.copyOf(entries), node.position());
    }

    Scalar fillKey(Scalar key, Map<String, Scalar> row) {
        Scalar filled = fillText(key, row);
        if (filled.isSecret()) {
            throw StarwrightException.model(
                    key.position(),
                    "The name '" + key + "' comes from ${env:}, whose values are never written anywhere.",
                    "Declare it under 'variables', and give it with --set.");
        }
        return filled;
    }

    private Scalar fillText(Scalar scalar, Map<String, Scalar> row) {
        String typed = scalar.text();
        Position position = scalar.position();
        budget.spend(typed.length(), position);
        if (!typed.contains("${")) {
            return scalar;
        }
        StringBuilder text = new StringBuilder();
        StringBuilder shown = new StringBuilder();
        Matcher reference = REFERENCE.matcher(typed);
        int done = 0;
        while (reference.find()) {
            Scalar value = valueOf(reference, row, position);
            if (value.isNull() && reference.group().equals(typed)) {
                return new Scalar("", Scalar.Style.NULL, position);
            }
            budget.spend(Math.max(value.text().length(), value.shown().length()), position);
            text.append(typed, done, reference.start()).append(value.text());
            shown.append(typed, done, reference.start()).append(value.shown());
            done = reference.end();
        }
        String rest = typed.substring(done);
        return new Scalar(text + rest, shown + rest, scalar.style(), position);
    }

    private Scalar valueOf(Matcher reference, Map<String, Scalar> row, Position position) {
        if (reference.group(1) == null) {
            return new Scalar("${", Scalar.Style.QUOTED, position);
        }
        if (reference.group(2) == null) {
            throw StarwrightException.model(
                    position, "A '${' is never closed.", "End the variable with '}', or write '$${' for a plain '${'.");
        }
        String name = reference.group(1).strip();
        if (name.startsWith(FROM_PROCESS)) {
            return fromProcess(name.substring(FROM_PROCESS.length()), position);
        }
        Scalar cell = row.get(ColumnNames.normalize(name));
        return cell != null ? cell : variable(name, row.keySet(), position);
    }

    /** A filled text and each value in it that came from the environment, with what may be shown in their place. */
    static Map<String, String> secretsIn(Scalar filled) {
        Map<String, String> secrets = new HashMap<>(Map.of(filled.text(), filled.shown()));
        for (Matcher reference = REFERENCE.matcher(filled.shown()); reference.find(); ) {
            String name = reference.group(1);
            String value = name != null && name.startsWith(FROM_PROCESS)
                    ? System.getenv(name.substring(FROM_PROCESS.length()))
                    : null;
            if (value != null) {
                secrets.put(value, reference.group());
            }
        }
        return secrets;
    }

    private static Scalar fromProcess(String name, Position position) {
        String value = name.contains("\0") ? null : System.getenv(name);
        if (value == null) {
            throw StarwrightException.model(
                    position,
                    "The environment variable '" + name + "' is not set.",
                    "Set it before you run starwright.");
        }
        return new Scalar(value, "${" + FROM_PROCESS + name + "}", Scalar.Style.QUOTED, position);
    }

    private Scalar variable(String name, Set<String> rowColumns, Position position) {
        Scalar value = resolved.get(name);
        if (value != null) {
            return value;
        }
        Scalar declaration = declared.get(name);
        if (declaration == null) {
            List<String> known = Stream.concat(rowColumns.stream(), declared.keySet().stream())
                    .toList();
            throw StarwrightException.model(position, "The variable '" + name + "' is not defined.", hint(name, known));
        }
        if (declaration.isNull()) {
            throw StarwrightException.model(
                    position,
                    "The variable '" + name + "' has no value.",
                    "Give it one with --set " + name + "=VALUE.");
        }
        if (!resolving.add(name) || resolving.size() > MOST_LEVELS) {
            throw StarwrightException.model(
                    position,
                    "Variables form a loop, or a chain past the limit of " + MOST_LEVELS + ": "
                            + String.join(" -> ", resolving) + " -> " + name + ".",
                    "Give one of them a plain value.");
        }
        value = fillText(declaration, Map.of());
        resolving.remove(name);
        resolved.put(name, value);
        return value;
    }

    private static String hint(String name, Collection<String> known) {
        return known.isEmpty() ? "Declare it under 'variables'." : Hints.nearest(name, known);
    }
}
