package org.starwright.fact;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.row.RunContext;
import org.starwright.row.Tally;
import org.starwright.row.Validity;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredLink;
import org.starwright.state.StoredRows;
import org.starwright.store.Structure;

/** The stored facts that link to one dimension, whether or not the run was asked to load them. */
public final class Followers {
    private final RunContext context;
    private final ObjectState dimension;

    public Followers(RunContext context, ObjectState dimension) {
        this.context = context;
        this.dimension = dimension;
    }

    private List<StoredLink> linksOf(ObjectState fact) {
        return fact.links.stream()
                .filter(link -> link.dimension().equals(dimension.name))
                .toList();
    }

    public List<ObjectState> facts() {
        return context.states().all().stream()
                .filter(fact -> !linksOf(fact).isEmpty())
                .toList();
    }

    /** A relation of the keys that facts hold, as {@code _key}. */
    public String keysInUse() {
        return Stream.concat(
                        Stream.of("SELECT CAST(0 AS BIGINT) AS _key"),
                        facts().stream()
                                .flatMap(fact -> linksOf(fact).stream()
                                        .map(link ->
                                                "SELECT " + Sql.name(link.column()) + " FROM " + fact.tableName())))
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
    }

    /**
     * Points facts at the versions that are now valid at their times.
     *
     * @param moved the versions that have shrunk or gone: their former {@code _key}, their business key, and the {@code
     *     valid_from} and {@code valid_to} that they now have, which are null if they have gone
     */
    public void follow(Scratch moved) {
        for (ObjectState fact : facts()) {
            List<Scratch> changes = linksOf(fact).stream()
                    .map(link -> rekey(fact, link, moved))
                    .filter(change -> !change.isEmpty())
                    .toList();
            if (!changes.isEmpty()) {
                Tally tally = context.tally(fact.name);
                tally.note(
                        tally.countUpdated(context.engine(), fact.identity, changes),
                        "facts re-keyed to other versions");
                tally.rekeyed.addAll(changes);
            }
        }
    }

    private Scratch rekey(ObjectState fact, StoredLink link, Scratch moved) {
        String number = fact.identity.get(0);
        String time = link.time().isEmpty()
                ? Validity.END
                : "coalesce(%s, %s)"
                        .formatted(LinkJoin.moment(context, "f._link_time", fact.type(link.time())), Validity.END);
        StoredRows stored = context.stored(fact);
        // Whole rows are taken at once, since each search of the facts reads all their keys.
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        fact.tableColumns().forEach(column -> chosen.put(column.name(), column));
        String whole = Sql.names(chosen.keySet());
        stored.find(link.time()).ifPresent(column -> chosen.put("_link_time", column));
        Scratch astray = context.engine()
                .materialize(
                        "astray",
                        "SELECT f.*, %s AS _at, %s FROM (%s) f JOIN %s m ON m._key = %s WHERE NOT coalesce(%s, false)"
                                .formatted(
                                        Validity.within(time),
                                        Sql.list(
                                                dimension.key,
                                                column -> Sql.as(Sql.qualified("m", column), "_member_" + column)),
                                        stored.select(chosen, stored.isCurrent()),
                                        moved,
                                        Sql.qualified("f", link.column()),
                                        Validity.holds(time, "m")));
        String sameMember = Sql.all(
                dimension.key, column -> Sql.qualified("a", "_member_" + column) + " = " + Sql.qualified("d", column));
        String versions =
                "(SELECT d.* FROM %s d SEMI JOIN %s a ON %s) d".formatted(dimension.tableName(), astray, sameMember);
        Scratch changes = context.engine()
                .materialize(
                        "rekeyed",
                        "SELECT %s, %s FROM %s a %s"
                                .formatted(
                                        Sql.qualified("a", number),
                                        Sql.as(Sql.qualified("d", dimension.identity.get(0)), link.column()),
                                        astray,
                                        context.engine()
                                                .dialect()
                                                .joinLatest(versions, sameMember, "a._at", "d." + Validity.FROM)));
        if (!changes.isEmpty()) {
            context.writer(fact)
                    .overwrite(
                            fact.identity,
                            List.of(link.column()),
                            "(SELECT %s FROM %s)".formatted(whole, astray),
                            changes.name());
        }
        context.engine().release(astray);
        return changes;
    }

    /**
     * Makes the facts hold their link values themselves, since the dimension is about to be dropped, and marks them to be
     * linked afresh.
     */
    public void detach() {
        for (ObjectState fact : facts()) {
            List<StoredColumn> columns = fact.columns.stream()
                    .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                    .map(column -> column.in(StoredColumn.Place.LINK)
                            ? column.with(StoredColumn.Place.KEPT, column.role(), column.since())
                            : column)
                    .toList();
            new Structure(context, fact)
                    .apply(
                            columns,
                            fact.links.stream()
                                    .filter(link -> !link.dimension().equals(dimension.name))
                                    .toList());
            fact.definition = "detached";
        }
    }
}
