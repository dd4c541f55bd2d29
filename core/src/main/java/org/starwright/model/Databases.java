package org.starwright.model;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** The model's connections and targets, by their lower-case names. */
public record Databases(Map<String, Connection> connections, Map<String, Target> targets, Secrets secrets) {
    /**
     * Where a target holds an object's rows.
     *
     * @param schema null for the connection's own
     * @param columns the names that differ from the warehouse's
     */
    public record Location(@Nullable String schema, String table, Map<String, String> columns) {
        /** The target's name for one of the object's columns. */
        public String column(String name) {
            return columns.getOrDefault(name, name);
        }
    }

    /** The text with each value that came from {@code ${env:}}, and each password, masked. */
    public String redact(String text) {
        return secrets.redact(text);
    }

    /** The same failure with its words masked. One that held a secret loses its cause, which would hold it too. */
    public StarwrightException redact(StarwrightException failure) {
        String message = String.valueOf(failure.getMessage());
        if (redact(message).equals(message)) {
            return failure;
        }
        Position typed = failure.position();
        Position position = typed == null ? null : new Position(redact(typed.file()), typed.line());
        String problem = redact(failure.problem());
        String hint = failure.hint() == null ? null : redact(failure.hint());
        return switch (failure.category()) {
            case MODEL -> StarwrightException.model(position, problem, hint);
            case DATA -> StarwrightException.data(position, problem, hint);
            case SYSTEM -> StarwrightException.system(problem, hint, null);
        };
    }

    /** The connection of that name, or an error that offers the nearest. */
    public Connection connection(String name, @Nullable Position position) {
        return named(connections, "connection", name, position);
    }

    /** The target of that name, or an error that offers the nearest. */
    public Target target(String name) {
        return named(targets, "target", name, null);
    }

    /** The entry of that name, in any case. The kind is what an error calls it. */
    public static <T> T named(Map<String, T> entries, String kind, String name, @Nullable Position position) {
        T entry = entries.get(name.toLowerCase(Locale.ROOT));
        if (entry == null) {
            throw StarwrightException.model(
                    position,
                    "The model has no " + kind + " named '" + name + "'.",
                    entries.isEmpty() ? "Declare it under '" + kind + "s'." : Hints.nearest(name, entries.keySet()));
        }
        return entry;
    }

    /**
     * Where a target holds an object, as the model spells it. A target that lacks the object is an error.
     *
     * @param object an object's name, {@code NAME.translation} or {@code NAME_closure}
     */
    public Location locate(String target, String object) {
        Target found = target(target);
        String name = object.toLowerCase(Locale.ROOT);
        for (Target.Into into : found.into()) {
            if (into.object().equals(name)) {
                return new Location(into.schema(), into.table(), into.columns());
            }
        }
        String table = found.tables().get(name);
        if (table == null) {
            throw StarwrightException.model(
                    found.position(),
                    "The target " + found.name() + " does not hold " + name + ".",
                    "Add it to the target's 'objects' or 'into'.");
        }
        return new Location(found.schema(), table, Map.of());
    }
}
