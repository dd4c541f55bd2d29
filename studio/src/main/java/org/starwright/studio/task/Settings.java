package org.starwright.studio.task;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A YAML map in the making, which leaves out what is empty. */
final class Settings {
    private final Map<String, Object> entries = new LinkedHashMap<>();

    static Settings of(String key, Object value) {
        return new Settings().and(key, value);
    }

    Settings and(String key, Object value) {
        Object plain = value instanceof Settings inner ? inner.entries : value;
        if (!plain.equals("") && !plain.equals(List.of()) && !plain.equals(Map.of())) {
            entries.put(key, plain);
        }
        return this;
    }

    /** Leaves out a value that goes without saying. */
    Settings unless(Object usual, String key, Object value) {
        return usual.equals(value) ? this : and(key, value);
    }

    Settings andAll(Map<String, ?> others) {
        others.forEach(this::and);
        return this;
    }

    Map<String, Object> map() {
        return entries;
    }
}
