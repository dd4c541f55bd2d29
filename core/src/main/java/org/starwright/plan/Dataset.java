package org.starwright.plan;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.model.Deletes;
import org.starwright.model.Derivation;
import org.starwright.model.Dictionary;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Loading;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.ObjectKind;
import org.starwright.model.Rows;
import org.starwright.model.Tree;

/**
 * Rows that are read, cleaned and stored as one: a table, dimension, calendar, clock or fact, or one part of a
 * dictionary or enumeration.
 *
 * @param name the object's name, with a suffix such as {@code .translation} for a further part
 * @param fields the computed columns, by name
 * @param sourceNeeds the objects that its source reads whole; {@code raw.NAME} stands for a raw stage
 */
public record Dataset(
        String name,
        ModelObject owner,
        ObjectKind kind,
        Rows rows,
        Loading loading,
        Map<String, Field> fields,
        List<String> sourceNeeds) {
    public static String translationOf(String dictionary) {
        return Dictionary.translationOf(dictionary);
    }

    public static String numbersOf(String enumeration) {
        return enumeration + ".numbers";
    }

    public Position position() {
        return owner.position();
    }

    public boolean is(ObjectKind other) {
        return kind == other;
    }

    public boolean isStored() {
        return owner.header().stored() && kind != ObjectKind.NUMBERS;
    }

    public String table() {
        return Objects.requireNonNull(owner.tables().get(kind == ObjectKind.TRANSLATION ? name : owner.name()));
    }

    /** The generated column that identifies a row of a dimension, calendar, clock or fact. */
    public String surrogate() {
        return name + "_key";
    }

    public List<String> key() {
        return Located.texts(loading.key());
    }

    /** The key's columns that may not be null. */
    public List<String> requiredKey() {
        if (owner instanceof Dimension dimension && dimension.junk()) {
            return List.of();
        }
        return kind == ObjectKind.TRANSLATION ? List.of("value") : key();
    }

    public boolean isAppended() {
        return loading.mode() == Loading.Mode.APPEND;
    }

    public boolean isReplaced() {
        return loading.mode() == Loading.Mode.REPLACE;
    }

    public boolean hasSnapshots() {
        return owner instanceof Dimension dimension && dimension.snapshotAt() != null;
    }

    public boolean hasVersions() {
        return owner instanceof Dimension dimension && dimension.history().hasVersions();
    }

    public boolean ignoresCase() {
        return owner instanceof Dimension dimension && dimension.ignoreCase();
    }

    /** Whether a row's absence from the source means something, so that all of the source must be read together. */
    public boolean seesWholeSource() {
        return isReplaced() || (loading.deletes() instanceof Deletes.Missing && !hasSnapshots());
    }

    public boolean has(String field) {
        return fields.containsKey(field);
    }

    public List<Fact.Link> links() {
        return owner instanceof Fact fact ? fact.links() : List.of();
    }

    /** The column that picks the version for a link, if there is one. */
    public @Nullable Located timeOf(Fact.Link link) {
        Located at = link.at();
        if (at == null) {
            return owner instanceof Fact fact ? fact.time() : null;
        }
        String computed = Field.linkTime(link.name().text());
        return new Located(has(computed) ? computed : at.text().toLowerCase(Locale.ROOT), at.position());
    }

    public @Nullable Tree tree() {
        return owner.tree();
    }

    /** These working columns and all that they are computed from. */
    public Set<String> closure(Collection<String> columns) {
        Set<String> reached = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(columns);
        while (!open.isEmpty()) {
            String column = open.poll();
            Field field = fields.get(column);
            if (reached.add(column) && field != null) {
                open.addAll(field.workingReads());
            }
        }
        return reached;
    }

    /** Whether the column's value can change while its row's source stays the same. */
    public boolean dependsOnOthers(String column) {
        return closure(List.of(column)).stream()
                .map(fields::get)
                .anyMatch(field -> field != null && !field.needs().isEmpty());
    }

    /** Whether a table's or a dimension's key comes from dictionaries and from no lookup, and so is mended with them. */
    public boolean hasTranslatedKey() {
        List<Field> computing = closure(key()).stream()
                .flatMap(column -> Stream.ofNullable(fields.get(column)))
                .toList();
        return (kind == ObjectKind.TABLE || kind == ObjectKind.DIMENSION)
                && computing.stream().anyMatch(field -> field.spec().derivation() instanceof Derivation.Translate)
                && computing.stream().allMatch(field -> field.candidates().isEmpty());
    }

    /** The working columns that are read for its key, and not computed. */
    public List<String> keyInputs() {
        return closure(key()).stream().filter(column -> !has(column)).toList();
    }

    /** The objects that its computed columns read. */
    public Set<String> lookedUp() {
        return fields.values().stream()
                .flatMap(field -> field.needs().stream())
                .map(Need::object)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The columns that the store adds, which exist only once the rows are stored. */
    public boolean generates(String column) {
        if (tree() != null && isTreeColumn(column)) {
            return true;
        }
        if (owner instanceof Dimension dimension) {
            return column.equals(surrogate())
                    || column.equals("is_inferred")
                    || (column.equals("is_deleted") && !(dimension.deletes() instanceof Deletes.Keep))
                    || (hasVersions()
                            && Set.of("valid_from", "valid_to", "is_current", "version")
                                    .contains(column))
                    || dimension.history().previous().stream().anyMatch(of -> column.equals("previous_" + of.text()))
                    || dimension.history().current().stream().anyMatch(of -> column.equals("current_" + of.text()));
        }
        if (kind == ObjectKind.FACT) {
            return column.equals(surrogate())
                    || links().stream()
                            .anyMatch(link -> column.equals(link.name().text() + "_key"));
        }
        return (kind == ObjectKind.DICTIONARY || kind == ObjectKind.TRANSLATION)
                && isStored()
                && column.equals("is_active");
    }

    public static boolean isTreeColumn(String column) {
        return column.matches("depth|path|is_leaf|level_\\d+");
    }
}
