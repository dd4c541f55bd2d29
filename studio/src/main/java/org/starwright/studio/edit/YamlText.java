package org.starwright.studio.edit;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.init.FlowText;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.TextFile;
import org.starwright.model.yaml.Yaml;

/**
 * A YAML file that is edited by paths of keys and list indexes. Comments and layout stay. Each result is parsed again,
 * and refused unless it says just what was meant.
 */
public final class YamlText {
    private final String name;
    private final String text;
    private final Object content;

    /** Throws if the text is not YAML. */
    public YamlText(String name, String text) {
        this.name = name;
        this.text = text;
        Node root = Yaml.parse(new TextFile(name, text), new Budget());
        this.content = root.isNull() ? Map.of() : Content.of(root);
    }

    public String text() {
        return text;
    }

    /** The map, list or text at a path. Keys match in any case. */
    public @Nullable Object find(List<?> path) {
        return Content.find(content, path);
    }

    /** Sets a value, and adds the maps that lead to it. An index just past a list's end adds an item. */
    public YamlText put(List<?> path, Object value) {
        Object written = Content.ofWritten(value);
        if (Content.isSame(find(path), written)) {
            return this;
        }
        Piece root = Piece.parse(text).orElse(null);
        Splicer splicer = new Splicer(text, root);
        Object meant = Content.with(content, path, written);
        if (root == null) {
            return verified(splicer.begin(path.get(0).toString(), nested(path, 1, value)), meant, path);
        }
        Piece parent = root;
        for (int depth = 0; ; depth++) {
            int index = indexOf(parent, path, depth);
            if (index < 0) {
                String key = path.get(depth) instanceof String entry ? entry : null;
                return verified(splicer.add(parent, key, nested(path, depth + 1, value)), meant, path);
            }
            Piece.Child child = parent.children().get(index);
            if (depth + 1 == path.size() || child.value().isAbsent()) {
                return verified(splicer.replace(parent, child, nested(path, depth + 1, value)), meant, path);
            }
            if (path.get(depth + 1) instanceof Integer && child.value().kind() != Piece.Kind.LIST) {
                return asList(path.subList(0, depth + 1), child.value(), splicer)
                        .put(path, value);
            }
            parent = child.value();
        }
    }

    /** Adds an item to a list, which is started if there is none. */
    public YamlText append(List<?> path, Object item) {
        return put(
                Stream.concat(path.stream(), Stream.of(Content.items(find(path)).size()))
                        .toList(),
                item);
    }

    /** Removes an entry or an item, and with its last item a list. */
    public YamlText remove(List<?> path) {
        if (find(path) == null) {
            return this;
        }
        List<?> above = path.subList(0, path.size() - 1);
        if (path.get(above.size()) instanceof Integer
                && Content.items(find(above)).size() == 1) {
            return remove(above);
        }
        Piece root = Piece.parse(text).orElseThrow();
        Splicer splicer = new Splicer(text, root);
        Piece parent = root;
        for (int depth = 0; ; depth++) {
            int index = indexOf(parent, path, depth);
            if (index < 0) {
                throw refusal(path);
            }
            if (depth == above.size()) {
                return parent.children().size() == 1 && depth > 0
                        ? put(above, Map.of())
                        : verified(splicer.remove(parent, index), Content.with(content, path, null), path);
            }
            parent = parent.children().get(index).value();
        }
    }

    private YamlText asList(List<?> path, Piece single, Splicer splicer) {
        List<?> items = Content.items(find(path));
        if (single.isBlock() || single.kind() == Piece.Kind.ALIAS) {
            throw refusal(path);
        }
        return single.kind() == Piece.Kind.SCALAR && !single.value().contains("${")
                ? put(path, items)
                : verified(splicer.enclose(single), Content.with(content, path, items), path);
    }

    private int indexOf(Piece parent, List<?> path, int depth) {
        if (path.get(depth) instanceof Integer index && parent.kind() == Piece.Kind.LIST) {
            return index < parent.children().size() ? index : -1;
        }
        if (path.get(depth) instanceof String key && parent.kind() == Piece.Kind.MAP) {
            return parent.indexOf(FlowText.content(key));
        }
        throw refusal(path);
    }

    private static Object nested(List<?> path, int from, Object value) {
        if (from == path.size()) {
            return value;
        }
        Object inner = nested(path, from + 1, value);
        return path.get(from) instanceof Integer ? List.of(inner) : Map.of(path.get(from), inner);
    }

    private YamlText verified(String edited, @Nullable Object meant, List<?> path) {
        YamlText result;
        try {
            result = new YamlText(name, edited);
        } catch (StarwrightException unreadable) {
            throw refusal(path);
        }
        if (!Content.isSame(result.content, meant)) {
            throw refusal(path);
        }
        return result;
    }

    private StarwrightException refusal(List<?> path) {
        return StarwrightException.model(
                new Position(name, 0),
                "'%s' cannot be changed by itself, since it is shared through an anchor or is written in an unusual way."
                        .formatted(path.stream().map(Object::toString).collect(Collectors.joining("."))),
                "Make this change in the text editor.");
    }
}
