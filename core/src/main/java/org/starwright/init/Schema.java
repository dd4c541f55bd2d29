package org.starwright.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The tables' keys and the references between them, as declared or as found. */
final class Schema {
    private static final double DECLARED = 100;

    final List<Profile> tables;

    private final Map<Profile, Key> keys = new HashMap<>();
    private final List<Reference> references = new ArrayList<>();

    Schema(List<Profile> tables) {
        this.tables = tables;
        Map<Profile, List<Key>> candidates = new HashMap<>();
        List<Profile> undeclared = tables.stream()
                .filter(table -> table.table.constraints().foreignKeys().isEmpty())
                .toList();
        List<Reference> offers = new ArrayList<>();
        for (Profile table : tables) {
            List<Key> own = Keys.candidates(table);
            candidates.put(table, own);
            offers.addAll(declared(table));
            List<Key> targets = own.isEmpty() && tables.size() > 1 && isDescriptive(table)
                    ? Keys.composite(table, Set.of()).stream().toList()
                    : own;
            targets.forEach(key -> offers.addAll(new Inclusions(table, key).among(undeclared)));
        }
        offers.sort(Comparator.comparingDouble(Reference::strength).reversed());
        offers.stream().filter(offer -> !isTied(offer, offers)).forEach(offer -> consider(offer, candidates));
        for (Profile table : tables) {
            if (!keys.containsKey(table)) {
                Keys.unreferenced(table, candidates.getOrDefault(table, List.of()), linkedColumns(table))
                        .ifPresent(key -> keys.put(table, key));
            }
        }
        references.sort(Comparator.comparing(reference ->
                reference.child().columnNames().indexOf(reference.columns().get(0))));
    }

    private static boolean isDescriptive(Profile table) {
        return table.columns().stream()
                .anyMatch(column -> column.isText() || column.type().isMoment());
    }

    private List<Reference> declared(Profile child) {
        return child.table.constraints().foreignKeys().stream()
                .flatMap(foreign -> tables.stream()
                        .filter(parent -> parent.table.title().equals(foreign.parentTitle()))
                        .map(parent -> new Reference(
                                child,
                                foreign.columns().stream().map(child::modelName).toList(),
                                parent,
                                Key.unique(
                                        foreign.parentColumns().stream()
                                                .map(parent::modelName)
                                                .toList(),
                                        "the source declares it"),
                                DECLARED
                                        + (foreign.parentColumns()
                                                        .equals(parent.table
                                                                .constraints()
                                                                .key())
                                                ? 1
                                                : 0),
                                "the source declares that it refers to " + parent.name)))
                .toList();
    }

    /** Without a name to go by, a column that fits two tables equally is linked to neither. */
    private static boolean isTied(Reference offer, List<Reference> offers) {
        return offer.strength() <= 2
                && offers.stream()
                        .anyMatch(rival -> rival.child().equals(offer.child())
                                && rival.columns().equals(offer.columns())
                                && !rival.parent().equals(offer.parent())
                                && rival.strength() == offer.strength());
    }

    private void consider(Reference offer, Map<Profile, List<Key>> candidates) {
        Profile child = offer.child();
        Key settled = keys.get(offer.parent());
        boolean trusted = offer.strength() >= DECLARED;
        if ((settled != null && !settled.columns().equals(offer.key().columns()))
                || (!trusted
                        && offer.columns().size() == 1
                        && from(child).stream()
                                .anyMatch(other -> other.columns().equals(offer.columns())))
                || (!trusted && (isBackwards(offer, candidates) || !Keys.holds(offer.parent(), offer.key())))) {
            return;
        }
        keys.putIfAbsent(offer.parent(), offer.key());
        references.add(offer);
    }

    /** A column that is unique in both tables includes itself in both directions, and only one of them is meant. */
    private boolean isBackwards(Reference offer, Map<Profile, List<Key>> candidates) {
        Profile child = offer.child();
        if (offer.isToItself()) {
            return false;
        }
        ColumnProfile column = child.column(offer.columns().get(0));
        boolean identifiesChild = candidates.getOrDefault(child, List.of()).stream()
                .anyMatch(key -> key.columns().equals(offer.columns()));
        boolean parentOwns = Keys.isOwn(
                offer.parent(), offer.parent().column(offer.key().columns().get(0)));
        return (identifiesChild && Keys.isOwn(child, column))
                || (identifiesChild && !parentOwns && (!to(child).isEmpty() || child.rows > offer.parent().rows))
                || from(offer.parent()).stream()
                        .anyMatch(other -> other.columns().equals(offer.key().columns())
                                && (!parentOwns || other.parent().equals(child)));
    }

    Optional<Key> key(Profile table) {
        return Optional.ofNullable(keys.get(table));
    }

    List<String> keyColumns(Profile table) {
        return key(table).map(Key::columns).orElse(List.of());
    }

    /** The table's references, those to itself included. */
    List<Reference> from(Profile child) {
        return references.stream()
                .filter(reference -> reference.child().equals(child))
                .toList();
    }

    /** Its references to other tables. */
    List<Reference> outward(Profile child) {
        return from(child).stream().filter(reference -> !reference.isToItself()).toList();
    }

    /** The references of other tables to it. */
    List<Reference> to(Profile parent) {
        return references.stream()
                .filter(reference -> reference.parent().equals(parent) && !reference.isToItself())
                .toList();
    }

    Set<String> linkedColumns(Profile table) {
        return from(table).stream()
                .flatMap(reference -> reference.columns().stream())
                .collect(Collectors.toSet());
    }

    /** The columns that are neither key nor reference. */
    List<ColumnProfile> attributes(Profile table) {
        Set<String> linked = linkedColumns(table);
        List<String> key = keyColumns(table);
        return table.columns().stream()
                .filter(column -> !linked.contains(column.name()) && !key.contains(column.name()))
                .toList();
    }
}
