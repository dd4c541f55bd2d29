package org.starwright.studio.edit;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.init.FlowText;

/** Lays out new YAML as a person would: on one line while that is short, and else as an indented block. */
record BlockText(String newline, int step) {
    private static final int LONGEST_ENTRY = 80;
    private static final int LONGEST_ITEM = 120;

    /** The lines of a map's entry or, without a key, of a list's item. The last has no line end. */
    String child(int indent, @Nullable String key, Object value) {
        String lead = " ".repeat(indent) + (key == null ? "-" : FlowText.of(key) + ":");
        if (key == null && value instanceof Map<?, ?> && !fits(indent, value, LONGEST_ITEM)) {
            return lead + children(indent + 2, value).substring(indent + 1);
        }
        return lead + (key == null ? " " + FlowText.of(value) : value(indent, value));
    }

    /** What follows the colon of a key at that indentation. */
    String value(int indent, Object value) {
        if (value instanceof String text && isLiteral(text)) {
            return FlowText.content(text)
                    .lines()
                    .map(line -> line.isEmpty() ? "" : " ".repeat(indent + step) + line)
                    .collect(Collectors.joining(newline, " |-" + newline, ""));
        }
        return fits(indent, value, LONGEST_ENTRY) ? " " + FlowText.of(value) : newline + children(indent + step, value);
    }

    private String children(int indent, Object collection) {
        Stream<String> lines = collection instanceof Map<?, ?> map
                ? map.entrySet().stream()
                        .map(entry -> child(indent, entry.getKey().toString(), entry.getValue()))
                : ((List<?>) collection).stream().map(item -> child(indent, null, item));
        return lines.collect(Collectors.joining(newline));
    }

    private boolean fits(int indent, Object value, int width) {
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            boolean holdsBlock = map.values().stream()
                    .anyMatch(inner -> (inner instanceof Map<?, ?> deeper
                                    && deeper.values().stream().anyMatch(Map.class::isInstance))
                            || (inner instanceof String text && isLiteral(text))
                            || !fits(indent, inner, width));
            boolean isObjectWithParts = indent <= step && map.values().stream().anyMatch(Map.class::isInstance);
            return indent > 0
                    && !holdsBlock
                    && !isObjectWithParts
                    && indent + FlowText.of(value).length() <= width;
        }
        return !(value instanceof List<?> list) || list.stream().noneMatch(Map.class::isInstance);
    }

    private static boolean isLiteral(String text) {
        return text.contains("\n") && text.equals(text.strip()) && FlowText.isPrintable(text.replace("\n", ""));
    }
}
