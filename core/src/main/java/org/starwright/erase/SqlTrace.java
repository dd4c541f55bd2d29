package org.starwright.erase;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Origin;
import org.starwright.engine.Origin.Cell;
import org.starwright.engine.SqlParser;
import org.starwright.engine.TableName;
import org.starwright.error.Position;
import org.starwright.model.Derivation;
import org.starwright.model.Source;
import org.starwright.model.View;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.RunContext;
import org.starwright.sql.ColumnNames;
import org.starwright.state.ObjectState;
import org.starwright.state.States;

/** Tells from which columns of which datasets a dataset's columns come, where SQL or an object without a table stands between. */
final class SqlTrace {
    private final Catalog catalog;
    private final States states;
    private final Map<String, Map<String, Origin>> traced = new HashMap<>();
    private final SqlParser parser;
    private int mentions;

    SqlTrace(RunContext context) {
        this.catalog = context.catalog();
        this.states = context.states();
        this.parser = context.engine().parser();
    }

    /** Whether it keeps no rows of its own in which values could be followed. */
    boolean isComputed(String name) {
        return !catalog.isStored(name) || catalog.owner(name) instanceof View;
    }

    /** The origins of a view's columns, or of those working columns of a dataset that stored values do not lead to. */
    Map<String, Origin> of(String name) {
        return traced.computeIfAbsent(
                name, absent -> catalog.findDataset(name).map(this::ofDataset).orElseGet(() -> ofView(name)));
    }

    private Map<String, Origin> ofView(String name) {
        Map<String, Origin> origins = new LinkedHashMap<>();
        if (catalog.owner(name) instanceof View) {
            List<Origin> columns = columnsOf(name);
            states.get(name)
                    .columns
                    .forEach(column -> origins.put(column.name(), find(columns, ColumnNames.normalize(column.name()))));
        }
        return origins;
    }

    private Map<String, Origin> ofDataset(Dataset dataset) {
        Map<String, Origin> origins = new LinkedHashMap<>();
        Predicate<String> isTraced = other -> !dataset.isStored() || isComputed(other);
        Source source = dataset.rows().source();
        if (source instanceof Source.Query
                || (source instanceof Source.From
                        && isTraced.test(dataset.sourceNeeds().get(0)))) {
            List<Origin> columns = source instanceof Source.Query query
                    ? select(query.sql(), query.position(), dataset.name())
                    : columnsOf(dataset.sourceNeeds().get(0));
            states.get(dataset.name())
                    .sourceColumns
                    .keySet()
                    .forEach(column -> Lineage.inputsOf(dataset, column)
                            .forEach(input -> origins.put(input, find(columns, column))));
        }
        for (Field field : dataset.fields().values()) {
            List<Origin> candidates = field.candidates().stream()
                    .filter(lookup -> isTraced.test(lookup.target().object()))
                    .map(lookup -> lookUp(field, lookup, origins))
                    .toList();
            if (!candidates.isEmpty()) {
                Origin found = Origin.each(candidates);
                origins.put(field.name(), field.candidates().size() == 1 ? found : found.asMixed());
            }
        }
        return origins;
    }

    /** Also notes that the columns which it matches on equal the other object's. */
    private Origin lookUp(Field field, Derivation.Candidate lookup, Map<String, Origin> origins) {
        List<Origin> theirs = columnsOf(lookup.target().object());
        for (Derivation.Pair pair : lookup.pairs()) {
            Origin matched = find(theirs, pair.other().text());
            origins.merge(
                    field.workingName(pair.own().text()),
                    new Origin("", Set.of(), Set.of(), matched.copies(), matched.mixed()),
                    (own, other) -> Origin.each(List.of(own, other)));
        }
        return find(theirs, lookup.target().column());
    }

    private static Origin find(List<Origin> columns, String column) {
        return Origin.find(columns, name -> ColumnNames.normalize(name).equals(column));
    }

    private List<Origin> select(String sql, Position position, String subject) {
        Map<TableName, String> objects = catalog.sql().objects(sql, position, subject);
        return parser.origins(
                sql,
                table ->
                        objects.containsKey(table) ? columnsOf(Objects.requireNonNull(objects.get(table))) : List.of());
    }

    /** One mention of an object, or of a raw stage. */
    private List<Origin> columnsOf(String name) {
        int mention = ++mentions;
        Dataset raw = catalog.rawOf(name).orElse(null);
        if (raw != null) {
            return states.get(raw.name()).sourceColumns.keySet().stream()
                    .map(column -> Origin.of(
                            column,
                            new Cell(
                                    mention,
                                    raw.name(),
                                    Lineage.inputsOf(raw, column).findFirst().orElseThrow())))
                    .toList();
        }
        return catalog.owner(name) instanceof View view
                ? select(view.sql().text(), view.sql().position(), name)
                : states.get(name).tableColumns().stream()
                        .map(column -> Origin.of(column.name(), new Cell(mention, name, column.name())))
                        .toList();
    }

    /** The marks of an object's columns that SQL computes from marked cells alone, beside a copy of their key. */
    List<Mark> following(String name, Collection<Mark> marks) {
        Map<String, Origin> origins = of(name);
        List<Mark> found = new ArrayList<>();
        origins.forEach((column, origin) -> origin.reads().stream()
                .filter(cell -> !origin.mixed())
                .flatMap(cell -> marks.stream()
                        .filter(mark -> covers(mark, cell))
                        .flatMap(mark -> keyCopies(origins, mark, cell).stream()
                                .filter(by -> !by.contains(column)
                                        && origin.reads().stream()
                                                .allMatch(other -> other.mention() == cell.mention()
                                                        || marks.stream()
                                                                .anyMatch(its -> its.dataset()
                                                                                .equals(other.object())
                                                                        && keyCopies(origins, its, other)
                                                                                .contains(by))))
                                .map(by -> new Mark(mark.member(), name, by, Set.of(column)))))
                .forEach(found::add));
        return found;
    }

    boolean covers(Mark mark, Cell cell) {
        return mark.dataset().equals(cell.object())
                && Lineage.withGenerated(catalog.dataset(mark.dataset()), mark.columns())
                        .contains(cell.column());
    }

    /** Each list of columns that holds the mark's key, as the cell's own row has it. */
    private static List<List<String>> keyCopies(Map<String, Origin> origins, Mark mark, Cell cell) {
        List<List<String>> choices = List.of(List.of());
        for (String part : mark.by()) {
            Cell wanted = new Cell(cell.mention(), cell.object(), part);
            choices = choices.stream()
                    .flatMap(start -> origins.entrySet().stream()
                            .filter(column -> !column.getValue().mixed()
                                    && column.getValue().copies().contains(wanted))
                            .map(column -> Stream.concat(start.stream(), Stream.of(column.getKey()))
                                    .toList()))
                    .toList();
        }
        return choices;
    }

    /** The cells whose content a mark's columns show, but for those that the dataset also shows in a column that stays. */
    List<Cell> feeding(Mark mark, Predicate<String> among) {
        Map<String, Origin> origins = of(mark.dataset());
        ObjectState state = states.get(mark.dataset());
        Set<Cell> staying = state.tableColumns().stream()
                .filter(column -> !mark.columns().contains(column.name()))
                .flatMap(column -> Stream.ofNullable(origins.get(column.name())))
                .flatMap(origin -> origin.copies().stream())
                .collect(Collectors.toSet());
        return mark.columns().stream()
                .filter(among)
                .flatMap(column -> Stream.ofNullable(origins.get(column)))
                .flatMap(origin -> origin.values().stream())
                .filter(cell -> !staying.contains(cell))
                .distinct()
                .toList();
    }

    /** The mark of a feeding cell, if a column of its row holds each part of the key. */
    Optional<Mark> markOf(Cell cell, Mark fed) {
        Map<String, Origin> origins = of(fed.dataset());
        return Lineage.each(
                        fed.by(),
                        part -> Stream.ofNullable(origins.get(part))
                                .flatMap(origin -> origin.copies().stream())
                                .filter(copy -> copy.mention() == cell.mention())
                                .map(Cell::column)
                                .findFirst())
                .map(by -> new Mark(fed.member(), cell.object(), by, Set.of(cell.column())));
    }
}
