package org.starwright.model.yaml;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.starwright.error.Position;

/** A map, in the order of its file. */
public record Mapping(List<Entry> entries, Position position) implements Node {
    /** A key and its value. */
    public record Entry(Scalar key, Node value) {
        public String name() {
            return key.text();
        }
    }

    /** The entry of that key, unless it is absent or null. */
    public Optional<Entry> find(String name) {
        for (Entry entry : entries) {
            if (entry.name().equals(name) && !entry.value().isNull()) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    /** The map under that key, which is empty if there is none. */
    public Mapping child(String name) {
        return find(name).map(Entry::value).orElse(null) instanceof Mapping child
                ? child
                : new Mapping(List.of(), position);
    }

    public List<String> names() {
        return entries.stream().map(Entry::name).toList();
    }

    public Mapping without(String name) {
        return new Mapping(
                entries.stream().filter(entry -> !entry.name().equals(name)).toList(), position);
    }

    /** Lays another map over this one. Maps merge by key, in any case; a null removes; all else replaces. */
    public Mapping overlaidWith(Mapping overlay) {
        Map<String, Entry> merged = new LinkedHashMap<>();
        Map<String, String> spellings = new HashMap<>();
        for (Entry entry : entries) {
            merged.put(entry.name(), entry);
            spellings.put(entry.name().toLowerCase(Locale.ROOT), entry.name());
        }
        for (Entry entry : overlay.entries) {
            String name = merged.containsKey(entry.name())
                    ? entry.name()
                    : spellings.getOrDefault(entry.name().toLowerCase(Locale.ROOT), entry.name());
            Entry below = merged.get(name);
            if (below == null) {
                merged.put(name, entry);
            } else if (entry.value().isNull()) {
                merged.remove(name);
            } else if (below.value() instanceof Mapping lower && entry.value() instanceof Mapping upper) {
                merged.put(name, new Entry(below.key(), lower.overlaidWith(upper)));
            } else {
                merged.put(
                        name,
                        new Entry(
                                new Scalar(
                                        name, entry.key().style(), entry.key().position()),
                                entry.value()));
            }
        }
        return new Mapping(List.copyOf(merged.values()), position);
    }
}
