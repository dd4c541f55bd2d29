package org.starwright.init;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Spells drafts as commented YAML. */
final class ModelText {
    private static final int WIDTH = 110;

    private final StringBuilder text = new StringBuilder();

    private ModelText() {}

    static String of(List<Draft> drafts, List<String> passedOver, Map<String, Object> connections) {
        ModelText model = new ModelText();
        model.comment(
                "",
                "A first model, drawn from the data. Read the comments, change what is wrong, and build it with 'starwright run'. A column that is not declared gets its type from its values at the first load.");
        passedOver.forEach(note -> model.comment("", note));
        if (!connections.isEmpty()) {
            model.text.append("\nconnections:\n");
            connections.forEach((name, settings) -> model.entry("  ", name, settings));
        }
        for (Draft.Section section : Draft.Section.values()) {
            List<Draft> members =
                    drafts.stream().filter(draft -> draft.section == section).toList();
            if (!members.isEmpty()) {
                model.text
                        .append('\n')
                        .append(section.name().toLowerCase(Locale.ROOT))
                        .append(':');
                members.forEach(model::object);
            }
        }
        return model.text.toString();
    }

    private void object(Draft draft) {
        text.append('\n');
        draft.reasons.forEach(reason -> comment("  ", reason));
        if (!draft.types.isEmpty()) {
            comment("  ", "Types: " + draft.types + ".");
        }
        draft.warnings.forEach(warning -> comment("  ", "CHECK: " + warning));
        text.append("  ").append(FlowText.of(draft.name)).append(":\n");
        draft.settings.forEach((key, value) -> entry("    ", key, value));
        block("columns", draft.columns);
        block("hierarchies", draft.hierarchies);
        block("links", draft.links);
        block("measures", draft.measures);
    }

    private void block(String key, Map<String, Object> entries) {
        if (!entries.isEmpty()) {
            text.append("    ").append(key).append(":\n");
            entries.forEach((name, value) -> entry("      ", name, value));
        }
    }

    private void entry(String indent, String key, Object value) {
        text.append(indent)
                .append(FlowText.of(key))
                .append(": ")
                .append(FlowText.of(value))
                .append('\n');
    }

    private void comment(String indent, String sentence) {
        StringBuilder line = new StringBuilder(indent + "#");
        for (String word :
                FlowText.UNPRINTABLE.matcher(sentence).replaceAll(" ").split(" ", -1)) {
            if (line.length() + word.length() >= WIDTH) {
                text.append(line).append('\n');
                line = new StringBuilder(indent + "#  ");
            }
            line.append(' ').append(word);
        }
        text.append(line).append('\n');
    }
}
