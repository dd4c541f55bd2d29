package org.starwright.erase;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.model.Derivation;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;

/** Follows marked columns through the model, wherever it says for certain which rows and columns are the same. */
final class Lineage {
    private final Catalog catalog;

    Lineage(Catalog catalog) {
        this.catalog = catalog;
    }

    /** These marks and all that follow from them, one for each member, dataset and way of holding the key. */
    List<Mark> closure(Collection<Mark> seeds) {
        Map<List<Object>, Mark> marks = new LinkedHashMap<>();
        Deque<Mark> open = new ArrayDeque<>(seeds);
        while (!open.isEmpty()) {
            Mark next = open.poll();
            Dataset dataset = catalog.findDataset(next.dataset()).orElse(null);
            if (dataset == null) {
                continue;
            }
            List<Object> place = List.of(next.member(), next.dataset(), next.by());
            Mark known = marks.get(place);
            Set<String> columns = new TreeSet<>(next.columns());

            if (dataset.owner() instanceof Dimension dimension
                    && dataset.name().equals(next.member().dimension())
                    && (next.by().equals(dataset.key()) || next.by().equals(dataset.keyInputs()))) {
                columns.addAll(Located.texts(dimension.personal()));
            }
            Set<String> held = withHiddenInputs(dataset, columns, next.by());
            held.addAll(known == null ? Set.of() : known.columns());
            Mark mark = new Mark(next.member(), next.dataset(), next.by(), withDerived(dataset, held, next.by()));
            if (!mark.equals(known) && !mark.columns().isEmpty()) {
                marks.put(place, mark);
                neighbours(dataset, mark).forEach(open::add);
            }
        }
        return List.copyOf(marks.values());
    }

    /** Adds the inputs that users do not see, and so could not have marked. */
    private static Set<String> withHiddenInputs(Dataset dataset, Set<String> columns, List<String> by) {
        Set<String> all = new TreeSet<>(columns);
        Deque<String> open = new ArrayDeque<>(columns);
        while (!open.isEmpty()) {
            Field field = dataset.fields().get(open.poll());
            if (field != null
                    && !field.isInternal()
                    && field.needs().stream().allMatch(need -> need.columns().isEmpty())) {
                field.workingReads().stream()
                        .filter(read -> isHidden(dataset, read) && !by.contains(read) && all.add(read))
                        .forEach(open::add);
            }
        }
        return all;
    }

    private static boolean isHidden(Dataset dataset, String column) {
        List<Located> keep = dataset.rows().keep();
        return column.startsWith("_")
                ? column.startsWith(Field.original(""))
                : Located.texts(dataset.rows().drop()).contains(column)
                        || (keep != null && !Located.texts(keep).contains(column));
    }

    /** The columns and all that are computed from them, but for those that identify, date, choose or delete a row. */
    static Set<String> withDerived(Dataset dataset, Set<String> columns, List<String> by) {
        Set<String> spared = new HashSet<>(by);
        spared.addAll(dataset.key());
        spared.addAll(List.of(Field.WHERE, Field.TIME, Field.CHANGED, Field.DELETED));
        Set<String> all = new TreeSet<>(columns);
        all.removeAll(spared);
        int size;
        do {
            size = all.size();
            dataset.fields().values().stream()
                    .filter(field -> !spared.contains(field.name()) && !Collections.disjoint(field.workingReads(), all))
                    .forEach(field -> all.add(field.name()));
        } while (all.size() > size);
        return all;
    }

    private Stream<Mark> neighbours(Dataset dataset, Mark mark) {
        List<Mark> found = new ArrayList<>();
        Optional<List<String>> sourceKey = inSource(dataset, mark).map(Mark::by);
        Set<String> sourceColumns = sourceColumns(dataset, mark.columns());
        if (sourceKey.isPresent() && dataset.rows().source() instanceof Source.From from) {
            found.add(
                    from.raw()
                            ? reading(
                                    mark,
                                    catalog.findDataset(from.object()).orElse(dataset),
                                    sourceKey.get(),
                                    sourceColumns)
                            : new Mark(mark.member(), from.object(), sourceKey.get(), sourceColumns));
        }
        for (Dataset other : catalog.datasets()) {
            if (other.rows().source() instanceof Source.From from
                    && !from.raw()
                    && from.object().equals(dataset.name())) {
                found.add(reading(mark, other, mark.by(), withGenerated(dataset, mark.columns())));
            } else if (sourceKey.isPresent() && !other.name().equals(dataset.name()) && readsSameRows(other, dataset)) {
                found.add(reading(mark, other, sourceKey.get(), sourceColumns));
            }
            for (Field field : other.fields().values()) {
                if (field.candidates().size() == 1) {
                    Derivation.Candidate lookup = field.candidates().get(0);
                    if (looksUp(lookup, dataset, mark.columns())) {
                        across(lookup, mark.by(), Derivation.Pair::other, Derivation.Pair::own)
                                .ifPresent(by ->
                                        found.add(new Mark(mark.member(), other.name(), by, Set.of(field.name()))));
                    }
                }
            }
        }
        if (mark.by().equals(dataset.key())) {
            mark.columns().stream()
                    .flatMap(column -> Stream.ofNullable(dataset.fields().get(column)))
                    .flatMap(field -> field.candidates().stream())
                    .filter(lookup -> !lookup.target().object().equals(dataset.name()))
                    .forEach(lookup -> across(lookup, mark.by(), Derivation.Pair::own, Derivation.Pair::other)
                            .ifPresent(by -> found.add(new Mark(
                                    mark.member(),
                                    lookup.target().object(),
                                    by,
                                    Set.of(lookup.target().column())))));
        }
        return found.stream();
    }

    private static boolean looksUp(Derivation.Candidate lookup, Dataset dataset, Set<String> columns) {
        return lookup.target().object().equals(dataset.name())
                && withGenerated(dataset, columns).contains(lookup.target().column());
    }

    /** The columns, and those in which a dimension repeats their values. */
    static Set<String> withGenerated(Dataset dataset, Collection<String> columns) {
        return columns.stream()
                .flatMap(column -> Stream.concat(
                        Stream.of(column),
                        Stream.of("previous_" + column, "current_" + column).filter(dataset::generates)))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The columns on one side of a match that stand for these on the other. */
    private static Optional<List<String>> across(
            Derivation.Candidate lookup,
            List<String> columns,
            Function<Derivation.Pair, Located> here,
            Function<Derivation.Pair, Located> there) {
        return each(
                columns,
                column -> lookup.pairs().stream()
                        .filter(pair -> here.apply(pair).text().equals(column))
                        .map(pair -> there.apply(pair).text())
                        .findFirst());
    }

    static Optional<List<String>> each(List<String> columns, Function<String, Optional<String>> counterpart) {
        List<String> found = columns.stream()
                .flatMap(column -> counterpart.apply(column).stream())
                .toList();
        return Optional.of(found).filter(all -> all.size() == columns.size());
    }

    private static boolean readsSameRows(Dataset one, Dataset other) {
        return (one.rows().source() instanceof Source.From from
                        && from.raw()
                        && from.object().equals(other.name()))
                || (one.rows().source() instanceof Source.FilePatterns ours
                        && other.rows().source() instanceof Source.FilePatterns theirs
                        && Located.texts(ours.patterns()).equals(Located.texts(theirs.patterns()))
                        && Objects.equals(
                                one.rows().read().sheet(), other.rows().read().sheet()))
                || (one.rows().source() instanceof Source.Database first
                        && other.rows().source() instanceof Source.Database second
                        && first.connection().equals(second.connection())
                        && first.text().equalsIgnoreCase(second.text()));
    }

    /** The mark of a dataset whose source has the key and the values in these columns. */
    private static Mark reading(Mark origin, Dataset dataset, List<String> sourceKey, Set<String> sourceColumns) {
        return new Mark(
                origin.member(),
                dataset.name(),
                sourceKey.stream()
                        .map(source -> inputsOf(dataset, source).findFirst().orElseThrow())
                        .toList(),
                sourceColumns.stream()
                        .flatMap(source -> inputsOf(dataset, source))
                        .collect(Collectors.toSet()));
    }

    /** The working columns that hold a source column's values. */
    static Stream<String> inputsOf(Dataset dataset, String source) {
        Stream<String> renamed = dataset.rows().columns().stream()
                .filter(spec -> spec.source() != null && spec.source().text().equals(source))
                .map(spec -> spec.name().text());
        return Stream.concat(renamed, Stream.of(source)).map(name -> dataset.has(name) ? Field.original(name) : name);
    }

    /** The mark in the names of the dataset's source, unless its key is computed. */
    static Optional<Mark> inSource(Dataset dataset, Mark mark) {
        return each(mark.by(), column -> sourceOf(dataset, column))
                .map(by -> new Mark(mark.member(), mark.dataset(), by, sourceColumns(dataset, mark.columns())));
    }

    static Set<String> sourceColumns(Dataset dataset, Collection<String> columns) {
        return columns.stream()
                .flatMap(column -> sourceOf(dataset, column).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The source column behind a working column, unless that is computed. */
    private static Optional<String> sourceOf(Dataset dataset, String column) {
        if (dataset.has(column)) {
            return Optional.empty();
        }
        String name = shown(column);
        return Optional.of(dataset.rows().columns().stream()
                .filter(spec -> spec.name().text().equals(name))
                .flatMap(spec -> Stream.ofNullable(spec.source()))
                .map(Located::text)
                .findFirst()
                .orElse(name));
    }

    /** A working column under the name that users know. */
    static String shown(String column) {
        return column.startsWith(Field.original(""))
                ? column.substring(Field.original("").length())
                : column;
    }
}
