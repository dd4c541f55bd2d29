package org.starwright.fact;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
     *     valid_from} and {@code valid_to} that they now have, which are null if they have gone, and the earliest time that
     *     they have lost, {@code _lost_from}
     * @param versions a relation that includes their members' versions as they now are
     */
    public void follow(Scratch moved, String versions) {
        if (moved.isEmpty()) {
            return;
        }
        LocalDate earliest = (LocalDate) Objects.requireNonNull(context.engine()
                .row("SELECT CAST(min(_lost_from) AS DATE) FROM " + moved)
                .get(0));
        for (ObjectState fact : facts()) {
            List<Scratch> changes = linksOf(fact).stream()
                    .flatMap(link -> rekey(fact, link, moved, earliest, versions).stream())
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

    /** The facts whose versions no longer hold at their time. They are taken whole, since each search reads all facts' keys. */
    private Scratch astray(ObjectState fact, StoredLink link, Scratch moved, LocalDate earliest) {
        String time = link.time().isEmpty()
                ? Validity.END
                : "coalesce(%s, %s)"
                        .formatted(LinkJoin.moment(context, "f._link_time", fact.type(link.time())), Validity.END);
        StoredRows stored = context.stored(fact);
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        fact.tableColumns().forEach(column -> chosen.put(column.name(), column));
        Optional<StoredColumn> timeColumn = stored.find(link.time());
        timeColumn.ifPresent(column -> chosen.put("_link_time", column));
        // A bound on the bare column lets the engine pass over older facts without reading them.
        String recent = timeColumn
                .filter(column -> column.type().isMoment() && earliest.isAfter(Validity.FIRST_DAY))
                .map(column -> "(f._link_time >= %s OR f._link_time IS NULL)"
                        .formatted(Sql.cast(Sql.literal(earliest), column.type())))
                .orElse("true");
        return context.engine()
                .materialize(
                        "astray",
                        "SELECT f.*, %s AS _at, %s FROM (%s) f JOIN %s m ON m._key = %s WHERE %s AND NOT coalesce(%s, false)"
                                .formatted(
                                        Validity.within(time),
                                        Sql.list(
                                                dimension.key,
                                                column -> Sql.as(Sql.qualified("m", column), "_member_" + column)),
                                        stored.select(chosen, stored.isCurrent()),
                                        moved,
                                        Sql.qualified("f", link.column()),
                                        recent,
                                        Validity.holds(time, "m")));
    }

    /** The new keys of the facts that it has changed, if any. */
    private Optional<Scratch> rekey(
            ObjectState fact, StoredLink link, Scratch moved, LocalDate earliest, String versions) {
        Scratch astray = astray(fact, link, moved, earliest);
        if (astray.isEmpty()) {
            context.engine().release(astray);
            return Optional.empty();
        }
        String sameMember = Sql.all(
                dimension.key, column -> Sql.qualified("a", "_member_" + column) + " = " + Sql.qualified("d", column));
        Scratch changes = context.engine()
                .materialize(
                        "rekeyed",
                        "SELECT %s, %s FROM %s a %s"
                                .formatted(
                                        Sql.qualified("a", fact.identity),
                                        Sql.as(Sql.qualified("d", dimension.identity.get(0)), link.column()),
                                        astray,
                                        Validity.join(
                                                context.engine().dialect(),
                                                "(SELECT d.*, valid_from AS _from, valid_to AS _to FROM %s d SEMI JOIN %s m ON %s)"
                                                        .formatted(versions, moved, Sql.equal("d", "m", dimension.key)),
                                                "d",
                                                context.engine()
                                                        .row("SELECT max(version) FROM " + versions)
                                                        .number(0),
                                                sameMember,
                                                "a._at")));
        String whole = Sql.list(fact.tableColumns(), column -> Sql.name(column.name()));
        context.writer(fact)
                .overwrite(
                        fact.identity,
                        List.of(link.column()),
                        "(SELECT %s FROM %s)".formatted(whole, astray),
                        changes.name());
        context.engine().release(astray);
        return Optional.of(changes);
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
