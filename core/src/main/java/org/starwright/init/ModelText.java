package org.starwright.init;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells drafts as commented YAML. */
final class ModelText {
    private static final int WIDTH = 110;
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:true|false|null|yes|no|on|off|y|n)$)[\\p{L}_][\\p{L}\\p{N}_./*-]*");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\uFEFF\\uFFFE\\uFFFF]");

    private final StringBuilder text = new StringBuilder();

    /** A value that the model takes from the environment. */
    record FromEnvironment(String variable) {
        @Override
        public String toString() {
            return "'${env:" + variable + "}'";
        }
    }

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
        text.append("  ").append(flow(draft.name)).append(":\n");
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
        text.append(indent).append(flow(key)).append(": ").append(flow(value)).append('\n');
    }

    private void comment(String indent, String sentence) {
        StringBuilder line = new StringBuilder(indent + "#");
        for (String word : UNPRINTABLE.matcher(sentence).replaceAll(" ").split(" ", -1)) {
            if (line.length() + word.length() >= WIDTH) {
                text.append(line).append('\n');
                line = new StringBuilder(indent + "#  ");
            }
            line.append(' ').append(word);
        }
        text.append(line).append('\n');
    }

    private static String flow(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> flow(entry.getKey()) + ": " + flow(entry.getValue()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(ModelText::flow).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof String string && !PLAIN.matcher(string).matches()
                ? quoted(string.replace("${", "$${"))
                : value.toString();
    }

    private static String quoted(String string) {
        if (!UNPRINTABLE.matcher(string).find() && !string.contains("'")) {
            return "'" + string + "'";
        }
        String escaped = string.replace("\\", "\\\\").replace("\"", "\\\"");
        return '"'
                + UNPRINTABLE
                        .matcher(escaped)
                        .replaceAll(match -> "\\\\u"
                                + HexFormat.of().toHexDigits(match.group().charAt(0)))
                + '"';
    }
}
