package org.starwright.row;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.engine.Origin;
import org.starwright.engine.TableName;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.model.View;
import org.starwright.plan.Catalog;
import org.starwright.plan.Field;
import org.starwright.plan.Need;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.StoredColumn;

/** Tells a match that has left a view's source from one that the view only filters out, by seeking it in the source. */
final class ViewSources {
    private final RunContext context;
    private final Catalog catalog;
    private final Neighbours neighbours;
    private final Field field;
    private final int index;
    private final LookupTarget view;
    private final Map<String, Integer> mentions = new HashMap<>();
    /** Where each of the view's columns that the candidate matches on comes from. */
    private final Map<Located, Origin> matched = new LinkedHashMap<>();

    ViewSources(RunContext context, Neighbours neighbours, Field field, int index) {
        this.context = context;
        this.catalog = context.catalog();
        this.neighbours = neighbours;
        this.field = field;
        this.index = index;
        Derivation.Candidate candidate = field.candidates().get(index);
        this.view = neighbours.target(candidate.target().object());
        List<Origin> columns = columnsOf(view.name());
        Stream.concat(
                        candidate.pairs().stream().map(Derivation.Pair::other),
                        Stream.ofNullable(candidate.condition())
                                .flatMap(condition -> catalog.sql().side(condition, "that", field.name()).stream()))
                .forEach(column -> matched.put(
                        new Located(column.text(), field.position()),
                        Origin.find(columns, name -> ColumnNames.normalize(name).equals(column.text()))));
    }

    private List<Origin> columnsOf(String name) {
        if (catalog.rawOf(name).isEmpty() && catalog.owner(name) instanceof View inner) {
            Map<TableName, String> objects =
                    catalog.sql().objects(inner.sql().text(), inner.sql().position(), name);
            return context.engine()
                    .parser()
                    .origins(
                            inner.sql().text(),
                            table -> objects.containsKey(table)
                                    ? columnsOf(Objects.requireNonNull(objects.get(table)))
                                    : List.of());
        }
        int mention = mentions.merge(name, 1, Integer::sum);
        Stream<String> columns = catalog.isStored(name)
                ? context.states().get(name).tableColumns().stream().map(StoredColumn::name)
                : neighbours.target(name).types().keySet().stream();
        return columns.map(column -> Origin.of(column, new Origin.Cell(mention, name, column)))
                .toList();
    }

    /**
     * A condition on {@code this} that holds unless its match is shown to be still in these sources.
     *
     * @param typeOf the type of each column that the field reads
     */
    String mayHaveLeft(Collection<String> shrunk, Function<String, SqlType> typeOf) {
        // A union takes a row from any one source, and a join needs it in each.
        boolean united = matched.values().stream().anyMatch(Origin::mixed);
        List<String> absences = new ArrayList<>();
        for (String source : united ? catalog.beneath(view.name()) : shrunk) {
            Optional<LookupTarget> unfiltered = inPlaceOfView(source);
            if (unfiltered.isPresent()) {
                absences.add(new Matching(context, field, index, unfiltered.get(), typeOf)
                        .findsNothing(new Need(source, List.copyOf(matched.keySet()))));
            } else if (shrunk.contains(source)) {
                return "true";
            }
        }
        return united ? Sql.all(absences, Function.identity()) : Sql.any(absences, Function.identity());
    }

    /** The source under the view's names and types, if the view reads it once and copies all matched columns from it. */
    private Optional<LookupTarget> inPlaceOfView(String source) {
        Map<Located, String> copied = new LinkedHashMap<>();
        matched.forEach((column, origin) -> origin.copies().stream()
                .filter(cell -> cell.object().equals(source))
                .forEach(cell -> copied.putIfAbsent(column, cell.column())));
        if (copied.isEmpty() || copied.size() < matched.size() || mentions.getOrDefault(source, 0) > 1) {
            return Optional.empty();
        }
        LookupTarget rows = neighbours.target(source);
        String select = "SELECT %s FROM (%s) s"
                .formatted(
                        Sql.list(
                                copied.entrySet(),
                                copy -> Sql.as(
                                        context.convert(
                                                Sql.qualified("s", copy.getValue()),
                                                rows.type(new Located(copy.getValue(), field.position())),
                                                view.type(copy.getKey())),
                                        copy.getKey().text())),
                        rows.current().apply(copied.values().stream().distinct().toList()));
        return Optional.of(
                new LookupTarget(source, view.types(), columns -> select, columns -> select, List.of(), false));
    }
}
