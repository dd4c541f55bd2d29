package org.starwright.semantic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Annotation;
import org.starwright.model.Definition;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.sql.Sql;
import org.starwright.state.Json;

/** Writes definitions as the YAML that the model reads, one annotation a line. */
final class DefinitionText {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i)null$)[\\p{L}\\p{N}_./]+( [\\p{L}\\p{N}_./]+)*");

    private final StringBuilder text = new StringBuilder();
    private final boolean hasVariables;

    /**
     * Starts a file.
     *
     * @param hasVariables whether its reader fills in variables
     */
    DefinitionText(String comment, boolean hasVariables) {
        this.hasVariables = hasVariables;
        text.append("# ").append(comment).append('\n');
    }

    String scalar(String value) {
        return PLAIN.matcher(value).matches() ? value : Json.write(hasVariables ? value.replace("${", "$${") : value);
    }

    /** Adds a line, unless the value is null. */
    DefinitionText add(String key, @Nullable Object value) {
        if (value != null) {
            text.append(key).append(": ").append(scalar(value.toString())).append('\n');
        }
        return this;
    }

    DefinitionText addList(String key, List<String> values) {
        text.append(key).append(": [").append(Sql.list(values, this::scalar)).append("]\n");
        return this;
    }

    DefinitionText addSection(String section, List<Definition> definitions) {
        text.append(definitions.isEmpty() ? "" : section + ":\n");
        for (Definition definition : definitions) {
            text.append("  ").append(scalar(definition.name().text())).append(":\n");
            addBody("    ", definition);
        }
        return this;
    }

    DefinitionText addBody(String indent, Definition definition) {
        add(indent + "provider", textOf(definition.provider()));
        add(indent + "description", definition.description());
        add(indent + "based_on", textOf(definition.basedOn()));
        add(indent + "time", textOf(definition.time()));
        Map<String, Dimension.Hierarchy> hierarchies = new LinkedHashMap<>();
        definition
                .hierarchies()
                .forEach(hierarchy -> hierarchies.put(hierarchy.name().text().toLowerCase(Locale.ROOT), hierarchy));
        text.append(hierarchies.isEmpty() ? "" : indent + "hierarchies:\n");
        for (Dimension.Hierarchy hierarchy : hierarchies.values()) {
            addList(indent + "  " + scalar(hierarchy.name().text()), Located.texts(hierarchy.levels()));
        }
        text.append(indent).append("annotations:\n");
        for (Annotation annotation : definition.annotations()) {
            text.append(indent)
                    .append("  - { action: ")
                    .append(annotation.action().word());
            for (Map.Entry<Annotation.Option, Located> option :
                    annotation.options().entrySet()) {
                text.append(", ")
                        .append(option.getKey().word())
                        .append(": ")
                        .append(scalar(option.getValue().text()));
            }
            text.append(" }\n");
        }
        return this;
    }

    private static @Nullable String textOf(@Nullable Located value) {
        return value == null ? null : value.text();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
