package org.starwright.fact;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredLink;

/** Links stored facts afresh to a copied dimension, in which any key may have come, gone or changed hands. */
public final class Relinking {
    private final RunContext context;
    private final ObjectState dimension;
    private final List<Held> links = new ArrayList<>();

    /** A link's values in each of a fact's rows. */
    private record Held(ObjectState fact, Dataset dataset, Fact.Link link, Scratch values) {
        String column() {
            return link.name().text() + "_key";
        }
    }

    /** Reads the facts' link values, some of which only the dimension as it now stands can tell. */
    public Relinking(RunContext context, ObjectState dimension) {
        this.context = context;
        this.dimension = dimension;
        for (ObjectState fact : new Followers(context, dimension).facts()) {
            context.catalog()
                    .findDataset(fact.name)
                    .ifPresent(dataset -> dataset.links().forEach(link -> hold(fact, dataset, link)));
        }
    }

    /** A link that the model has changed is made afresh by its fact's own load. */
    private void hold(ObjectState fact, Dataset dataset, Fact.Link link) {
        Located time = dataset.timeOf(link);
        StoredLink stored = new StoredLink(
                link.name().text(), link.dimension().text(), Located.texts(link.by()), time == null ? "" : time.text());
        if (stored.dimension().equals(dimension.name) && fact.links.contains(stored)) {
            List<String> columns = Stream.of(fact.identity, stored.by(), List.of(stored.column(), stored.time()))
                    .flatMap(List::stream)
                    .filter(column -> !column.isEmpty())
                    .toList();
            links.add(new Held(
                    fact,
                    dataset,
                    link,
                    context.engine().materialize("links", context.stored(fact).select(columns))));
        }
    }

    public void relink() {
        links.stream()
                .collect(Collectors.groupingBy(held -> held.fact().name, LinkedHashMap::new, Collectors.toList()))
                .forEach((fact, own) -> {
                    List<Scratch> changes = own.stream().map(this::relink).toList();
                    long count = context.engine()
                            .count(changes.stream()
                                    .map(change ->
                                            "SELECT " + Sql.names(own.get(0).fact().identity) + " FROM " + change)
                                    .collect(Collectors.joining(" UNION ", "(", ") u")));
                    context.tally(fact).updated += count;
                    context.tally(fact).note(count, "facts re-keyed to other members of " + dimension.name);
                    changes.forEach(context.engine()::release);
                });
    }

    private Scratch relink(Held held) {
        ObjectState fact = held.fact();
        LinkJoin join = new LinkJoin(context, held.dataset(), held.link(), fact::type);
        Scratch changes = context.engine()
                .materialize(
                        "relinked",
                        "SELECT %s, %s, %s AS _value FROM %s w %s WHERE %s IS DISTINCT FROM %s"
                                .formatted(
                                        Sql.qualified("w", fact.identity),
                                        Sql.as(join.key(), held.column()),
                                        Sql.qualified("w", join.by().get(0)),
                                        held.values(),
                                        join.join(true),
                                        "(" + join.key() + ")",
                                        Sql.qualified("w", held.column())));
        for (Row lost : context.engine()
                .query("SELECT _value FROM %s WHERE %s IS NULL ORDER BY 1 LIMIT 1"
                        .formatted(changes, Sql.name(held.column())))) {
            throw StarwrightException.data(
                    held.link().name().position(),
                    "%s: stored facts link to '%s', which the shared dimension %s no longer has, and the link %s has unmatched: reject."
                            .formatted(
                                    fact.name,
                                    lost.text(0),
                                    dimension.name,
                                    held.link().name().text()),
                    "Load the member again in the project that owns the dimension, or run with --rebuild " + fact.name
                            + ".");
        }
        if (!changes.isEmpty()) {
            context.writer(fact).update(fact.identity, List.of(held.column()), changes.name());
        }
        return changes;
    }

    public void release() {
        links.forEach(held -> context.engine().release(held.values()));
    }
}
