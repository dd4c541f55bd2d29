package org.starwright.erase;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.erase.Holdings.Choice;
import org.starwright.model.Derivation;
import org.starwright.model.Enumeration;
import org.starwright.model.ModelObject;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.RunContext;
import org.starwright.state.Change;
import org.starwright.state.StoredColumn;
import org.starwright.tree.TreeStore;

/**
 * Blanks rows, and then the stored copies of their values: in lookups, in {@code from}, in trees and in enumerations. A
 * copy is blanked if its row matches a blanked one, or if no other row has the value, so a namesake keeps theirs.
 */
final class Spread {
    private final RunContext context;
    private final Catalog catalog;
    private final List<Change> changes;
    private final Touches touches;
    private final Map<String, Holdings> holdings = new HashMap<>();
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final Map<String, Set<String>> blanked = new TreeMap<>();

    Spread(RunContext context, List<Change> changes, Touches touches) {
        this.context = context;
        this.catalog = context.catalog();
        this.changes = changes;
        this.touches = touches;
    }

    Holdings holdings(String object) {
        return holdings.computeIfAbsent(
                object, name -> new Holdings(context, context.states().get(name), changes, touches));
    }

    /** The columns that have lost a value, by object. */
    Map<String, Set<String>> blanked() {
        return blanked;
    }

    /** Returns the values that were there, by column. Their copies go with the next {@link #finish}. */
    Map<String, Set<String>> blank(String object, Choice rows, Set<String> columns) {
        Holdings.Selection selection = holdings(object).select(rows);
        Map<String, Set<String>> values = selection.values(columns);
        selection.forgetDigests();
        if (!values.isEmpty()) {
            values.forEach((column, held) -> follow(object, selection, column, held));
            selection.blank(
                    columns, values.values().stream().flatMap(Set::stream).collect(Collectors.toSet()));
            blanked.computeIfAbsent(object, absent -> new TreeSet<>()).addAll(values.keySet());
        }
        return values;
    }

    /** Blanks a column where a condition on it holds, with what is computed from it, and where a dimension repeats it. */
    void blankWhere(Dataset dataset, String column, List<String> alsoReads, UnaryOperator<String> condition) {
        for (String repeated : Lineage.withGenerated(dataset, List.of(column))) {
            blank(
                    dataset.name(),
                    new Choice(
                            Stream.concat(Stream.of(repeated), alsoReads.stream())
                                    .toList(),
                            types -> condition.apply(repeated)),
                    Lineage.withDerived(dataset, Set.of(repeated), List.of()));
        }
    }

    void finish() {
        while (!pending.isEmpty()) {
            pending.poll().run();
        }
    }

    private void follow(String object, Holdings.Selection rows, String column, Set<String> values) {
        Supplier<Set<String>> gone = () -> without(values, holdings(object).remaining(List.of(column), values, false));
        for (Dataset other : catalog.datasets()) {
            for (Field field : other.fields().values()) {
                for (Derivation.Candidate lookup : field.candidates()) {
                    if (lookup.target().object().equals(object)
                            && lookup.target().column().equals(column)) {
                        List<String> theirs = lookup.pairs().stream()
                                .map(pair -> pair.other().text())
                                .toList();
                        List<String> own = lookup.pairs().stream()
                                .map(pair -> field.workingName(pair.own().text()))
                                .toList();
                        followMatch(
                                other,
                                List.of(field.name()),
                                own,
                                theirs.isEmpty() ? null : rows.keys(theirs),
                                values,
                                gone);
                    }
                }
            }
            if (other.rows().source() instanceof Source.From from
                    && !from.raw()
                    && from.object().equals(object)) {
                List<String> key = holdings(object).state().key;
                followMatch(
                        other,
                        Lineage.inputsOf(other, column).toList(),
                        key.stream()
                                .map(part -> Lineage.inputsOf(other, part)
                                        .findFirst()
                                        .orElseThrow())
                                .toList(),
                        key.isEmpty() ? null : rows.keys(key),
                        values,
                        gone);
            }
        }
        catalog.findDataset(object)
                .filter(dataset ->
                        dataset.tree() != null && dataset.tree().label().text().equals(column))
                .ifPresent(dataset -> followTree(dataset, rows.keys(dataset.key()), values, gone));
        for (ModelObject owner : catalog.model().objects()) {
            if (owner instanceof Enumeration enumeration
                    && enumeration.of().stream()
                            .anyMatch(of ->
                                    of.object().equals(object) && of.column().equals(column))) {
                pending.add(() -> followEnumeration(enumeration, values));
            }
        }
    }

    private void followMatch(
            Dataset dataset,
            List<String> columns,
            List<String> by,
            @Nullable Scratch keys,
            Set<String> values,
            Supplier<Set<String>> gone) {
        pending.add(() -> {
            Set<String> unshared = gone.get();
            for (String column : columns) {
                if (keys != null) {
                    blankWhere(
                            dataset, column, by, held -> matched(by, keys) + " AND " + Mentions.exactly(held, values));
                }
                blankWhere(dataset, column, List.of(), held -> Mentions.exactly(held, unshared));
            }
        });
    }

    private static String matched(List<String> by, Scratch keys) {
        return "lower(%s) IN (SELECT * FROM %s)".formatted(Holdings.joined(by), keys);
    }

    private void followTree(Dataset dataset, Scratch keys, Set<String> labels, Supplier<Set<String>> gone) {
        TableName closure = TreeStore.closureOf(dataset.name());
        Scratch below = !context.journal().exists(closure)
                ? keys
                : context.engine()
                        .materialize(
                                "below",
                                "SELECT lower(%s) FROM %s WHERE %s"
                                        .formatted(
                                                Holdings.joined(List.of("descendant")),
                                                closure,
                                                matched(List.of("ancestor"), keys)));
        pending.add(() -> {
            Set<String> unshared = gone.get();
            for (StoredColumn level : holdings(dataset.name()).state().tableColumns()) {
                if (level.name().startsWith("level_") && dataset.generates(level.name())) {
                    String condition = "(%s AND %s OR %s)"
                            .formatted(
                                    matched(dataset.key(), below),
                                    Mentions.exactly(level.name(), labels),
                                    Mentions.exactly(level.name(), unshared));
                    blank(
                            dataset.name(),
                            new Choice(List.of(level.name(), dataset.key().get(0)), types -> condition),
                            Set.of(level.name(), "path"));
                }
            }
        });
    }

    /** The number stays taken. */
    private void followEnumeration(Enumeration enumeration, Set<String> values) {
        Set<String> gone = new HashSet<>(values);
        enumeration
                .of()
                .forEach(of -> gone.removeAll(holdings(of.object()).remaining(List.of(of.column()), gone, false)));
        String value = enumeration.value();
        blank(enumeration.name(), new Choice(List.of(value), types -> Mentions.exactly(value, gone)), Set.of(value));
    }

    private static Set<String> without(Set<String> values, Set<String> others) {
        return values.stream().filter(value -> !others.contains(value)).collect(Collectors.toSet());
    }
}
