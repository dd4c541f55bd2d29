package org.starwright.studio.task;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.api.ModelDraft;
import org.starwright.error.StarwrightException;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Action;
import org.starwright.model.Definition;
import org.starwright.model.Located;
import org.starwright.semantic.Resolver;
import org.starwright.sql.ColumnNames;
import org.starwright.studio.edit.Change;

/** A shared dimension or a model whose annotations are edited. */
record Annotated(Workbench bench, boolean isModel, Definition written) {
    static final String DIMENSIONS = "shared_dimensions";
    static final String MODELS = "models";

    static List<Annotated> dimensions(Workbench bench) {
        return Resolver.dimensions(bench.model()).stream()
                .map(definition -> new Annotated(bench, false, definition))
                .toList();
    }

    static List<Annotated> models(Workbench bench) {
        return Resolver.models(bench.model()).stream()
                .map(definition -> new Annotated(bench, true, definition))
                .toList();
    }

    static Optional<Annotated> named(List<Annotated> all, String name) {
        return all.stream().filter(one -> one.written.isNamed(name)).findFirst();
    }

    static List<String> names(List<Annotated> all) {
        return all.stream()
                .map(Annotated::name)
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    String name() {
        return written.name().text();
    }

    ModelDraft.Annotated resolved() {
        return bench.resolve(written, isModel);
    }

    /** An annotation as the model spells it. */
    static Map<String, Object> settings(Annotation annotation) {
        Settings settings = Settings.of("field", Objects.toString(annotation.text(Annotation.Option.FIELD), ""))
                .and("action", annotation.action().word());
        for (Annotation.Option option : Annotation.Option.values()) {
            annotation
                    .find(option)
                    .ifPresent(value ->
                            settings.and(option.word(), isFlag(option) ? annotation.flag(option) : value.text()));
        }
        return settings.map();
    }

    static boolean isFlag(Annotation.Option option) {
        return option == Annotation.Option.UNIQUE || option == Annotation.Option.HIDDEN;
    }

    void add(Change change, Map<String, Object> annotation) {
        // An entry with a name of its own has its provider's defaults only while it lists nothing.
        if (written.annotations().isEmpty()
                && written.basedOn() == null
                && !written.isNamed(written.providerOrName())) {
            writeOut(change);
        }
        change.append(annotations(), annotation);
    }

    /** Gives an annotation other options. Attributes below it follow a new name. */
    void edit(Change change, Annotation old, Map<String, Object> wanted) {
        Map<String, Object> present = settings(old);
        String name = Stream.of("name", "shared", "field")
                .filter(wanted::containsKey)
                .findFirst()
                .map(key -> String.valueOf(wanted.get(key)))
                .orElse("");
        boolean renames = !name.equalsIgnoreCase(old.name());
        if (isInherited(change, old) && (renames || !wanted.keySet().containsAll(present.keySet()))) {
            writeOut(change);
        }
        int index = indexOf(change, old);
        if (index < 0) {
            if (!wanted.equals(present)) {
                add(change, wanted);
            }
            return;
        }
        wanted.forEach((key, value) -> {
            if (!value.equals(present.get(key))) {
                change.put(Change.path(annotations(), index, key), value);
            }
        });
        present.keySet().stream()
                .filter(key -> !wanted.containsKey(key))
                .forEach(key -> change.remove(Change.path(annotations(), index, key)));
        if (renames) {
            reparent(change, old, name);
        }
    }

    /** Removes an annotation. One that holds by default can only be hidden. */
    void delete(Change change, Annotation old) {
        if (isInherited(change, old)) {
            writeOut(change);
        }
        int index = indexOf(change, old);
        if (index >= 0) {
            change.remove(Change.path(annotations(), index));
            reparent(change, old, old.text(Annotation.Option.PARENT));
        } else if (old.action() == Action.LINK || old.action() == Action.KEY) {
            throw StarwrightException.model(
                    old.position(),
                    "This %s is not an annotation of %s's own."
                            .formatted(old.action().word(), name()),
                    "Remove it where it is written, with the text editor.");
        } else {
            add(
                    change,
                    Settings.of("action", old.action().word())
                            .and("name", old.name())
                            .and("hidden", true)
                            .map());
        }
    }

    private void reparent(Change change, Annotation old, @Nullable String parent) {
        for (int index = 0;
                old.action() == Action.ATTRIBUTE
                        && index < change.items(annotations()).size();
                index++) {
            List<Object> path = Change.path(annotations(), index, "parent");
            if (change.find(path) instanceof String present && present.equalsIgnoreCase(old.name())) {
                if (parent == null) {
                    change.remove(path);
                } else {
                    change.put(path, parent);
                }
            }
        }
    }

    /** Whether all or a part of it would stay if the entry's own annotation went. */
    private boolean isInherited(Change change, Annotation annotation) {
        if (written.basedOn() == null) {
            return written.annotations().isEmpty() && !written.isNamed(written.providerOrName());
        }
        return indexOf(change, annotation) < 0
                || bench.draft().sharedDimension(written.with(List.of())).definition().annotations().stream()
                        .anyMatch(inherited -> identity(inherited).equalsIgnoreCase(identity(annotation)));
    }

    /** States all that the entry inherits, so that it stands alone. */
    private void writeOut(Change change) {
        Definition whole = resolved().definition();
        change.put(path("provider"), whole.providerOrName());
        Optional.ofNullable(whole.description()).ifPresent(description -> change.put(path("description"), description));
        whole.hierarchies()
                .forEach(hierarchy -> change.put(
                        Change.path(path("hierarchies"), hierarchy.name().text()), Located.texts(hierarchy.levels())));
        for (Annotation annotation : whole.annotations()) {
            int index = indexOf(change, annotation);
            if (index < 0) {
                change.append(annotations(), settings(annotation));
            } else {
                settings(annotation).forEach((key, value) -> change.put(Change.path(annotations(), index, key), value));
            }
        }
        change.remove(path("based_on"));
    }

    /** Whether the model's files state it. */
    boolean isStated(Change change, Annotation annotation) {
        return indexOf(change, annotation) >= 0;
    }

    /** Whether it holds just because the entry is named after its provider. */
    boolean isDefault(Change change, Annotation annotation) {
        return written.basedOn() == null && written.isNamed(written.providerOrName()) && !isStated(change, annotation);
    }

    /** What tells an annotation from the others of its entry. */
    static String identity(Annotation annotation) {
        return annotation.action().word() + ":" + annotation.name() + ":"
                + Objects.toString(annotation.text(Annotation.Option.DIMENSION), "");
    }

    private int indexOf(Change change, Annotation annotation) {
        List<?> items = change.items(annotations());
        for (int index = 0; index < items.size(); index++) {
            if (items.get(index) instanceof Map<?, ?> item
                    && annotation.action().word().equalsIgnoreCase(String.valueOf(item.get("action")))) {
                Object named = item.containsKey("name") ? item.get("name") : item.get("shared");
                String name = named == null
                        ? ColumnNames.normalize(String.valueOf(item.get("field")))
                        : named.toString().replace("$${", "${");
                boolean sameDimension = !(item.get("dimension") instanceof String dimension)
                        || dimension.equalsIgnoreCase(annotation.text(Annotation.Option.DIMENSION));
                if (annotation.action() == Action.KEY || (name.equalsIgnoreCase(annotation.name()) && sameDimension)) {
                    return index;
                }
            }
        }
        return -1;
    }

    private List<Object> annotations() {
        return path("annotations");
    }

    private List<Object> path(String key) {
        return List.of(isModel ? MODELS : DIMENSIONS, name(), key);
    }
}
