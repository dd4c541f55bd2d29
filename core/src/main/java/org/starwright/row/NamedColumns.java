package org.starwright.row;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.model.Calendar;
import org.starwright.model.Deletes;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.Rows;
import org.starwright.model.Tree;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;

/** The columns of a dataset that the model names, by what it needs them for. */
final class NamedColumns {
    private final Dataset dataset;
    private final Catalog catalog;

    NamedColumns(Dataset dataset, Catalog catalog) {
        this.dataset = dataset;
        this.catalog = catalog;
    }

    /** Every column that the source must have, or the model compute. */
    Stream<Located> all() {
        List<Located> update = Objects.requireNonNullElse(dataset.loading().update(), List.of());
        Stream<Located> described = dataset.owner() instanceof Fact fact
                ? catalog.measuredColumns(fact).stream()
                : dataset.owner() instanceof Dimension dimension
                        ? Stream.concat(dimension.personal().stream(), levels(dimension.hierarchies()))
                        : dataset.owner() instanceof Calendar calendar
                                ? levels(calendar.hierarchies())
                                : Stream.empty();
        return Stream.of(
                        ownReferences(),
                        lookedUp(),
                        update.stream()
                                .filter(column -> linkNamed(column.text()).isEmpty()),
                        described.filter(column -> !dataset.generates(column.text())))
                .flatMap(Function.identity());
    }

    /** Those that other objects look up, and that the store does not add. */
    Stream<Located> lookedUp() {
        return catalog.lookedUpColumns(dataset.name()).stream().filter(column -> !dataset.generates(column.text()));
    }

    /** The columns that the dataset's own definition names. */
    Stream<Located> ownReferences() {
        Rows rows = dataset.rows();
        return Stream.of(
                        dataset.fields().values().stream().flatMap(field -> field.reads().stream()),
                        mustStore(),
                        linkColumns(),
                        alsoKept(),
                        rows.keep() == null ? Stream.<Located>empty() : rows.keep().stream(),
                        rows.drop().stream())
                .flatMap(Function.identity());
    }

    /** The columns that the stored table cannot do without. */
    Stream<Located> mustStore() {
        List<Located> columns = new ArrayList<>(dataset.loading().key());
        Tree tree = dataset.tree();
        if (tree != null) {
            columns.addAll(List.of(tree.parent(), tree.label()));
        }
        if (dataset.owner() instanceof Dimension dimension) {
            Dimension.History history = dimension.history();
            Stream.of(history.tracked(), history.fixed(), history.previous(), history.current())
                    .forEach(columns::addAll);
        }
        List<String> implied = switch (dataset.kind()) {
            case CALENDAR -> List.of("date");
            case CLOCK -> List.of("time");
            case DICTIONARY -> List.of("name");
            case TRANSLATION -> List.of("code");
            case NUMBERS -> List.of(((Enumeration) dataset.owner()).value());
            default -> List.of();
        };
        implied.forEach(column -> columns.add(new Located(column, dataset.position())));
        return columns.stream();
    }

    Stream<Located> linkColumns() {
        return dataset.links().stream().flatMap(link -> link.by().stream());
    }

    /** The columns that later runs need, whether or not users see them. */
    Stream<Located> alsoKept() {
        return Stream.concat(
                dataset.links().stream().map(dataset::timeOf).filter(Objects::nonNull),
                Stream.concat(
                        dataset.owner() instanceof Fact fact && fact.time() != null
                                ? Stream.of(fact.time())
                                : Stream.empty(),
                        dataset.loading().deletes() instanceof Deletes.MissingWithin within
                                ? within.columns().stream()
                                : Stream.empty()));
    }

    private static Stream<Located> levels(List<Dimension.Hierarchy> hierarchies) {
        return hierarchies.stream().flatMap(hierarchy -> hierarchy.levels().stream());
    }

    private Optional<Fact.Link> linkNamed(String name) {
        return dataset.links().stream()
                .filter(link -> name.equals(link.name().text())
                        || name.equals(link.name().text() + "_key"))
                .findFirst();
    }
}
