package org.starwright.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/** What a field means to analysts. An option that was not stated is absent, so that annotations can be merged. */
public record Annotation(Action action, Position position, Map<Option, Located> options) {
    /** What an annotation makes. */
    public enum Action {
        KEY,
        ATTRIBUTE,
        MEASURE,
        CALCULATED,
        LINK;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The keys of an annotation, besides its action. */
    public enum Option {
        FIELD,
        NAME,
        SHARED,
        DIMENSION,
        HIERARCHY,
        PARENT,
        ORDINAL,
        UNIQUE,
        TIME,
        GEO,
        LATITUDE,
        LONGITUDE,
        AGGREGATE,
        WHERE,
        OVER_TIME,
        FORMULA,
        FORMAT,
        HIDDEN,
        DESCRIPTION;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Annotation of(Action action, Position position) {
        return new Annotation(action, position, Map.of());
    }

    /** The same with one more option, unless that is null. */
    public Annotation with(Option option, @Nullable String text) {
        return text == null
                ? this
                : amendedBy(new Annotation(action, position, Map.of(option, new Located(text, position))));
    }

    public Optional<Located> find(Option option) {
        return Optional.ofNullable(options.get(option));
    }

    public @Nullable String text(Option option) {
        Located value = options.get(option);
        return value == null ? null : value.text();
    }

    public boolean has(Option option) {
        return options.containsKey(option);
    }

    public boolean flag(Option option) {
        return "true".equals(text(option));
    }

    /** The name that analysts use: its own, or else that of what it links to or annotates. */
    public String name() {
        String name = text(has(Option.NAME) ? Option.NAME : has(Option.SHARED) ? Option.SHARED : Option.FIELD);
        return name == null ? "" : name;
    }

    /** Whether the other stands for the same thing. There is only one key, whatever it is called. */
    private boolean isSameAs(Annotation other) {
        String dimension = text(Option.DIMENSION);
        return action == other.action
                && (action == Action.KEY || name().equalsIgnoreCase(other.name()))
                && (dimension == null
                        || !other.has(Option.DIMENSION)
                        || dimension.equalsIgnoreCase(other.text(Option.DIMENSION)));
    }

    private Annotation amendedBy(Annotation above) {
        Map<Option, Located> merged = new EnumMap<>(Option.class);
        merged.putAll(options);
        merged.putAll(above.options);
        return new Annotation(action, above.position, merged);
    }

    /** Lays annotations over others: each amends the one of its action and name, or is added. Repeats within a list stay. */
    public static List<Annotation> merge(List<Annotation> below, List<Annotation> above) {
        List<Annotation> merged = new ArrayList<>(below);
        boolean[] amended = new boolean[below.size()];
        for (Annotation annotation : above) {
            int index = 0;
            while (index < below.size() && (amended[index] || !below.get(index).isSameAs(annotation))) {
                index++;
            }
            if (index < below.size()) {
                amended[index] = true;
                merged.set(index, below.get(index).amendedBy(annotation));
            } else {
                merged.add(annotation);
            }
        }
        return merged;
    }
}
