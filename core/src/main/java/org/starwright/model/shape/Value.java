package org.starwright.model.shape;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Located;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;
import org.starwright.sql.ColumnNames;

/**
 * A node as the readers see it. Its errors say where it stands, and never show a secret.
 *
 * @param path the keys that lead to it, such as {@code facts.sales.links}
 * @param position that of its key, if it is a list or map that has one
 */
public record Value(Node node, String path, Position position) {
    private static final String FILE_COLUMN = "_file";

    /** An entry of a map whose keys the user chooses. */
    public record Named(Value name, Value value) {}

    public static Value root(Node node) {
        return new Value(node, "", node.position());
    }

    public StarwrightException error(String problem, @Nullable String hint) {
        return StarwrightException.model(position, (path.isEmpty() ? "" : path + ": ") + problem, hint);
    }

    public boolean isMap() {
        return node instanceof Mapping;
    }

    public boolean isList() {
        return node instanceof Sequence;
    }

    /** The value of that key, unless it is absent or null, or this is no map. */
    public Optional<Value> find(Key key) {
        return node instanceof Mapping map ? map.find(key.name()).map(this::child) : Optional.empty();
    }

    public boolean has(Key key) {
        return find(key).isPresent();
    }

    public Value require(Key key) {
        return find(key).orElseThrow(() -> error("The key " + key + " is missing.", key + ": " + key.description()));
    }

    /** Refuses the first of these keys that is present. The reason follows the key's name in the message. */
    public void refuse(List<Key> keys, String reason, String hint) {
        for (Key key : keys) {
            Optional<Value> found = find(key);
            if (found.isPresent()) {
                throw found.get().error(key + " " + reason, hint);
            }
        }
    }

    /** The one of these keys that is present. Several are an error. */
    public Optional<Key> oneOf(List<Key> keys) {
        List<Key> present = keys.stream().filter(this::has).toList();
        if (present.size() > 1) {
            refuse(present.subList(1, 2), "cannot stand beside " + present.get(0) + ".", "Keep one of them.");
        }
        return present.stream().findFirst();
    }

    /** A list's items. Anything else is a list of itself. */
    public List<Value> items() {
        if (!(node instanceof Sequence list)) {
            return List.of(this);
        }
        return list.items().stream()
                .map(item -> new Value(item, path, item.position()))
                .toList();
    }

    public List<Value> items(Key key) {
        return find(key).map(Value::items).orElse(List.of());
    }

    public List<Named> entries() {
        if (!(node instanceof Mapping map)) {
            return List.of();
        }
        return map.entries().stream()
                .map(entry -> new Named(new Value(entry.key(), path, entry.key().position()), child(entry)))
                .toList();
    }

    public List<Named> entries(Key key) {
        return find(key).map(Value::entries).orElse(List.of());
    }

    /** A map's entries, whose keys must differ as column names. */
    public List<Named> columnEntries() {
        List<Named> entries = entries();
        distinctColumns(entries.stream().map(Named::name).toList());
        return entries;
    }

    public List<Named> columnEntries(Key key) {
        return find(key).map(Value::columnEntries).orElse(List.of());
    }

    private Value child(Mapping.Entry entry) {
        boolean single = entry.value() instanceof Scalar && !entry.value().isNull();
        return new Value(
                entry.value(),
                path.isEmpty() ? entry.name() : path + "." + entry.name(),
                (single ? entry.value() : entry.key()).position());
    }

    public Scalar scalar() {
        if (node instanceof Scalar scalar) {
            return scalar;
        }
        throw error("Expected a single value.", null);
    }

    /** The text, which is not blank. It may be secret, so messages use {@link #shown}. */
    public String text() {
        if (node.isNull() || scalar().text().isBlank()) {
            throw error("A value is missing.", "Write one. The word null is text only in quotes.");
        }
        return scalar().text();
    }

    /** The text as it may be printed or stored. */
    public String shown() {
        return scalar().shown();
    }

    /** The text, as typed, and its place. */
    public Located located() {
        return new Located(text(), position);
    }

    public @Nullable Located located(Key key) {
        return find(key).map(Value::located).orElse(null);
    }

    /** Text for people to read, which therefore holds no secret. */
    public @Nullable String prose(Key key) {
        return find(key).map(Value::shown).orElse(null);
    }

    /** Text that names something, and so will be stored and printed. */
    public String name() {
        if (scalar().isSecret()) {
            throw error(
                    "The name '" + shown() + "' comes from ${env:}, whose values are never written anywhere.",
                    "Declare it under 'variables', and give it with --set.");
        }
        return text().strip();
    }

    /** The name of another object. */
    public Located object() {
        return new Located(name().toLowerCase(Locale.ROOT), position);
    }

    /** A part of this value's text, to be read in its own right. */
    public Value part(String text) {
        return new Value(new Scalar(text, Scalar.Style.QUOTED, position), path, position);
    }

    public Located column() {
        String typed = node.isNull() && !shown().isEmpty() ? shown() : name();
        String column = typed.equalsIgnoreCase(FILE_COLUMN) ? FILE_COLUMN : ColumnNames.normalize(typed);
        if (column.isEmpty()) {
            throw error("'" + typed + "' is not a column's name.", "A name needs a letter or a digit.");
        }
        return new Located(column, position);
    }

    public @Nullable Located column(Key key) {
        return find(key).map(Value::column).orElse(null);
    }

    /** One column or a list of different ones. */
    public List<Located> columns() {
        return distinctColumns(items());
    }

    public List<Located> columns(Key key) {
        return distinctColumns(items(key));
    }

    /** Like {@link #columns()}, where an empty list would mean nothing. */
    public List<Located> someColumns() {
        if (items().isEmpty()) {
            throw error("The list is empty.", "Name at least one column.");
        }
        return columns();
    }

    private static List<Located> distinctColumns(List<Value> names) {
        Map<String, Located> columns = new LinkedHashMap<>();
        for (Value name : names) {
            Located column = name.column();
            if (columns.put(column.text(), column) != null) {
                throw name.error(
                        "'" + column.text() + "' is named twice.",
                        "Keep one. Case and punctuation do not tell such names apart.");
            }
        }
        return List.copyOf(columns.values());
    }

    /** One of these lower-case words, typed in any case. */
    public String word(List<String> words) {
        String word = text().toLowerCase(Locale.ROOT);
        if (!words.contains(word)) {
            throw error("Unknown value '" + shown() + "'.", Hints.nearest(shown(), words));
        }
        return word;
    }

    public boolean is(String word) {
        return node instanceof Scalar scalar && scalar.text().equalsIgnoreCase(word);
    }

    /** Whether a key that is a choice of words has this one. */
    public boolean says(Key key, String word) {
        Optional<Value> found = find(key);
        return found.isPresent()
                && found.get().word(((Shape.Choice) key.shape()).words()).equals(word);
    }

    public boolean flag(Key key, boolean otherwise) {
        return has(key) ? says(key, "true") : otherwise;
    }

    public <E extends Enum<E>> E choice(E[] constants) {
        List<String> words = Shapes.choice(constants).words();
        return constants[words.indexOf(word(words))];
    }

    public <E extends Enum<E>> E choice(Key key, E otherwise) {
        Optional<Value> found = find(key);
        return found.isPresent()
                ? found.get().choice(otherwise.getDeclaringClass().getEnumConstants())
                : otherwise;
    }

    public int integer(int least, int most) {
        long number = text().matches("\\d{1,18}") ? Long.parseLong(text()) : Long.MIN_VALUE;
        if (number < least || number > most) {
            throw error("'" + shown() + "' is not a whole number from " + least + " to " + most + ".", null);
        }
        return (int) number;
    }
}
