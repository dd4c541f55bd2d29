package org.starwright.studio.edit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.init.FlowText;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;

/** What YAML says, free of how it is spelt: maps, lists and texts, in which a key without a value is left out. */
final class Content {
    private Content() {}

    static Object of(Node node) {
        if (node instanceof Mapping mapping) {
            Map<String, Object> entries = new LinkedHashMap<>();
            mapping.entries().stream()
                    .filter(entry -> !entry.value().isNull())
                    .forEach(entry -> entries.put(entry.name(), of(entry.value())));
            return entries;
        }
        return node instanceof Sequence list
                ? list.items().stream().map(Content::of).toList()
                : ((Scalar) node).text();
    }

    /** What a value will say once it is written. */
    static Object ofWritten(Object value) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Object> entries = new LinkedHashMap<>();
            map.forEach((key, inner) -> entries.put(FlowText.content(key), ofWritten(inner)));
            return entries;
        }
        return value instanceof List<?> list
                ? list.stream().map(Content::ofWritten).toList()
                : FlowText.content(value);
    }

    /** One item can stand for a list. */
    static List<?> items(@Nullable Object content) {
        return content == null ? List.of() : content instanceof List<?> list ? list : List.of(content);
    }

    static @Nullable Object find(@Nullable Object content, List<?> path) {
        Object found = content;
        for (Object step : path) {
            if (step instanceof Integer index) {
                found = index < items(found).size() ? items(found).get(index) : null;
            } else {
                found = found instanceof Map<?, ?> map ? map.get(key(map, step)) : null;
            }
        }
        return found;
    }

    /** The same content with another value at the path, or with null none. */
    static @Nullable Object with(@Nullable Object content, List<?> path, @Nullable Object value) {
        if (path.isEmpty()) {
            return value;
        }
        Object inner = with(find(content, path.subList(0, 1)), path.subList(1, path.size()), value);
        if (path.get(0) instanceof Integer index) {
            List<Object> items = new ArrayList<>(items(content));
            if (index < items.size()) {
                items.remove(index.intValue());
            }
            if (inner != null) {
                items.add(index, inner);
            }
            return items;
        }
        Map<Object, Object> entries = new LinkedHashMap<>(content instanceof Map<?, ?> map ? map : Map.of());
        entries.compute(key(entries, path.get(0)), (key, old) -> inner);
        return entries;
    }

    /** Whether both say the same. The line ends after a block of text do not count. */
    static boolean isSame(@Nullable Object first, @Nullable Object second) {
        if (first instanceof Map<?, ?> left && second instanceof Map<?, ?> right) {
            return left.size() == right.size()
                    && left.keySet().stream().allMatch(key -> isSame(left.get(key), right.get(key)));
        }
        if (first instanceof List<?> left && second instanceof List<?> right) {
            return left.size() == right.size()
                    && IntStream.range(0, left.size()).allMatch(index -> isSame(left.get(index), right.get(index)));
        }
        return first instanceof String left
                && second instanceof String right
                && left.replaceFirst("\n+\\z", "").equals(right.replaceFirst("\n+\\z", ""));
    }

    private static String key(Map<?, ?> map, Object step) {
        List<String> names = map.keySet().stream().map(Object::toString).toList();
        int index = Piece.indexOf(names, FlowText.content(step));
        return index < 0 ? FlowText.content(step) : names.get(index);
    }
}
