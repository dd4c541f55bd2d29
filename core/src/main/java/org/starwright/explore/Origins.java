package org.starwright.explore;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Source;
import org.starwright.model.Tree;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.Need;
import org.starwright.report.Outline;
import org.starwright.report.Outline.Place;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Traces each loaded column to the columns that it is directly made from. */
final class Origins {
    private final Catalog catalog;
    private final States states;
    private final Map<Place, List<Place>> origins = new LinkedHashMap<>();

    private Origins(Catalog catalog, States states) {
        this.catalog = catalog;
        this.states = states;
    }

    static Map<Place, List<Place>> of(Catalog catalog, States states, List<Outline.Entry> entries) {
        Origins tracer = new Origins(catalog, states);
        for (Outline.Entry entry : entries) {
            tracer.trace(Place.of(entry.name(), ""));
            entry.description().fields().forEach(field -> tracer.trace(Place.of(entry.name(), field.name())));
        }
        return tracer.origins;
    }

    private void trace(Place start) {
        Deque<Place> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            Place place = open.poll();
            if (!place.isSource() && catalog.names().contains(place.holder()) && !origins.containsKey(place)) {
                List<Place> direct =
                        direct(place.holder(), place.column()).distinct().toList();
                origins.put(place, direct);
                open.addAll(direct);
            }
        }
    }

    private Stream<Place> direct(String object, String column) {
        Optional<Dataset> dataset = catalog.findDataset(object);
        if (dataset.isPresent()) {
            return column.isEmpty() ? read(dataset.get(), "") : of(dataset.get(), column);
        }
        if (catalog.owner(object) instanceof Enumeration enumeration) {
            return column.equals(enumeration.index())
                    ? Stream.of(Place.of(object, enumeration.value()))
                    : Stream.concat(
                            enumeration.of().stream().map(of -> Place.of(of.object(), of.column())),
                            catalog.findDataset(Dataset.numbersOf(object)).stream()
                                    .flatMap(numbers -> read(numbers, column)));
        }
        return catalog.wholeNeeds(object).stream().map(need -> Place.of(Outlines.shown(catalog, need), ""));
    }

    private Stream<Place> of(Dataset dataset, String column) {
        Field field = dataset.fields().get(column);
        if (field != null) {
            return of(dataset, field);
        }
        Optional<StoredColumn> stored = states.get(dataset.name()).column(column);
        if (stored.filter(StoredColumn::holdsData).isPresent() || !dataset.generates(column)) {
            return read(
                    dataset,
                    stored.map(StoredColumn::origin)
                            .filter(origin -> !origin.isEmpty())
                            .orElse(column));
        }
        for (Fact.Link link : dataset.links()) {
            if (column.equals(link.name().text() + "_key")) {
                ObjectState target = states.get(link.dimension().text());
                return Stream.concat(
                        link.by().stream().map(by -> Place.of(dataset.name(), by.text())),
                        StoredRows.linkedColumns(target).stream().map(key -> Place.of(target.name, key)));
            }
        }
        return generatedFrom(dataset, column).map(other -> Place.of(dataset.name(), other));
    }

    private Stream<String> generatedFrom(Dataset dataset, String column) {
        Tree tree = dataset.tree();
        if (tree != null && Dataset.isTreeColumn(column)) {
            return Stream.of(tree.parent(), tree.label()).map(Located::text);
        }
        if (column.equals(dataset.surrogate())) {
            return dataset.key().stream();
        }
        Field time = dataset.fields().get(Field.TIME);
        if (time != null && column.startsWith("valid_")) {
            return time.reads().stream().map(Located::text);
        }
        return Stream.of(column.replaceFirst("^(previous|current)_", "")).filter(base -> !base.equals(column));
    }

    private Stream<Place> of(Dataset dataset, Field field) {
        List<Place> places = new ArrayList<>();
        for (String read : Located.texts(field.reads())) {
            if (read.equals(field.name())) {
                Located source = field.spec().source();
                read(dataset, source == null ? read : source.text()).forEach(places::add);
            } else if (read.startsWith("_")) {
                Stream.ofNullable(dataset.fields().get(read))
                        .flatMap(inner -> of(dataset, inner))
                        .forEach(places::add);
            } else {
                places.add(Place.of(dataset.name(), read));
            }
        }
        for (Need need : field.needs()) {
            String other = Outlines.shown(catalog, need.object());
            if (need.columns().isEmpty()) {
                places.add(Place.of(other, ""));
            }
            need.columns().forEach(wanted -> places.add(Place.of(other, wanted.text())));
        }
        return places.stream();
    }

    /** Where a column of the dataset's source comes from. A query is opaque, so it leads to whole objects. */
    private Stream<Place> read(Dataset dataset, String column) {
        String source = Outlines.source(catalog, dataset);
        if (source != null) {
            return Stream.of(new Place(source, column, true));
        }
        return dataset.sourceNeeds().stream()
                .map(need -> Place.of(
                        Outlines.shown(catalog, need), dataset.rows().source() instanceof Source.From ? column : ""));
    }
}
