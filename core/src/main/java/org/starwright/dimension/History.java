package org.starwright.dimension;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.fact.Followers;
import org.starwright.model.Deletes;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Tally;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;
import org.starwright.state.TableWriter;

/**
 * The one history algorithm. Given all observations of the members that a load touches, it works out their versions,
 * and changes the stored rows that differ. Late rows, deletions, extracts and plain changes are all this one case.
 */
final class History {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Work work;
    private final Shape shape;
    private final ObjectState state;
    private final Observations observations;
    private final Versions versions;
    private final boolean missingDeletes;
    private final String surrogate;
    private final String key;
    private final List<String> keptColumns;

    /** SELECTs of the members changed, each with 3 if it is new, 2 if it is deleted and else 1. */
    private final List<String> outcomes = new ArrayList<>();

    History(RunContext context, Batch batch, Shape shape, ObjectState state, Observations observations) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.work = batch.work();
        this.shape = shape;
        this.state = state;
        this.observations = observations;
        this.versions = new Versions(shape, state, observations);
        this.missingDeletes = batch.dataset().loading().deletes() instanceof Deletes.Missing;
        this.surrogate = state.identity.get(0);
        this.key = Sql.names(state.key);
        this.keptColumns = Stream.concat(
                        Stream.of(surrogate), state.keptColumns().stream().map(StoredColumn::name))
                .toList();
    }

    boolean needsPast() {
        return shape.needsPast();
    }

    private List<String> tableColumns() {
        return Stream.concat(Stream.of(surrogate), versions.columns().stream()).toList();
    }

    private String keptValues(String surrogateValue) {
        return Sql.list(
                keptColumns,
                column -> Sql.as(
                        column.equals(surrogate)
                                ? surrogateValue
                                : column.equals("_sequence")
                                        ? "least(l._sequence, l._row)"
                                        : StoredRows.keptForm(column, Sql.qualified("l", column)),
                        column));
    }

    /**
     * Fills an empty dimension from observations that also have their {@code _row}, and returns their number.
     *
     * @param observed gives them with at least these of their values
     * @param oneEach whether no member has two, so that there is nothing to order or collapse
     */
    long begin(Function<List<String>, String> observed, boolean oneEach) {
        String whole = observed.apply(observations.data());
        if (!oneEach) {
            return rewrite(whole);
        }
        boolean inOrder = isInKeyOrder();
        Scratch members = inOrder
                ? new Scratch(whole, batch.staged().rows().rows())
                : work.hold(engine.materializeNumbered(
                        "members",
                        "SELECT %s FROM %s o ORDER BY %s".formatted(Sql.names(observations.columns()), whole, key)));
        long first = context.states().takeKeys(state.name, members.rows());
        Map<String, String> values = versions.firstVersion();
        values.put(surrogate, "l._row + " + (first - 1));
        context.writer(state)
                .append(
                        surrogate,
                        first,
                        tableColumns(),
                        "(SELECT %s FROM %s l)"
                                .formatted(
                                        Sql.list(
                                                tableColumns(),
                                                column -> Sql.as(Objects.requireNonNull(values.get(column)), column)),
                                        members));
        context.keptWriter(state)
                .append(
                        surrogate,
                        first,
                        keptColumns,
                        "(SELECT %s FROM %s l)"
                                .formatted(
                                        keptValues("l._row + " + (first - 1)),
                                        inOrder ? observed.apply(keptColumns) : members));

        context.tally(state.name).inserted += members.rows();
        return members.rows();
    }

    /** Makes these the whole of their members' observations, and returns their number. */
    long rewrite(String observed) {
        Scratch all =
                work.hold("observed", "SELECT %s FROM %s o".formatted(Sql.names(observations.columns()), observed));
        if (!all.isEmpty()) {
            rewrite(all.name(), null, null);
        }
        return all.rows();
    }

    /**
     * The same for a relation that is quick to read more than once.
     *
     * @param members the members concerned, where some may have no observation left
     * @param storedVersions rows of the users' table that include those members', if they are at hand
     */
    void rewrite(String observed, @Nullable Scratch members, @Nullable Scratch storedVersions) {
        Scratch ordered = engine.materializeNumbered("ordered", versions.ordered(observed, missingDeletes));
        Scratch numbered = work.hold("touched", versions.members(ordered));
        Scratch touched = members != null ? members : numbered;
        Scratch filled = work.hold("filled", versions.filled(ordered, numbered));
        if (observations.keepsDeletedValues()) {
            work.hold(ordered);
        } else {
            engine.release(ordered);
        }

        Scratch stored = versionsOf(touched, storedVersions);
        Scratch spans = engine.materialize("spans", versions.spans(filled, missingDeletes));
        Scratch keyed = engine.materialize(
                "keyed",
                new VersionKeys(context, shape, state, observations, versions).select(spans, numbered, stored));
        engine.release(spans);
        Scratch wanted = work.hold("wanted", versions.withValues(keyed, filled));
        engine.release(keyed);
        writeVersions(wanted, stored);
        writeKept(filled, wanted, stored);
        if (needsPast()) {
            writePast(ordered, filled, wanted, touched);
        }
        engine.release(filled);
    }

    private Scratch versionsOf(Scratch members, @Nullable Scratch held) {
        String own = observations.versionsOf(
                members.name(), held == null ? state.tableName().toString() : held.name());
        return held != null && engine.count("(" + own + ") v") == held.rows() ? held : work.hold("stored", own);
    }

    private void writeVersions(Scratch wanted, Scratch stored) {
        TableWriter table = context.writer(state);
        List<String> identity = state.identity;
        Scratch changed = work.hold(
                "changed",
                "SELECT %s FROM %s n JOIN %s t ON %s WHERE NOT %s"
                        .formatted(
                                Sql.qualified(
                                        "n",
                                        Stream.concat(identity.stream(), state.key.stream())
                                                .toList()),
                                wanted,
                                stored,
                                Sql.equal("t", "n", identity),
                                Sql.same("t", "n", versions.columns())));
        Scratch removed = work.hold(
                "removed",
                "SELECT t.* FROM %s t ANTI JOIN %s n ON %s WHERE NOT t.is_inferred"
                        .formatted(stored, wanted, Sql.equal("t", "n", identity)));
        if (!changed.isEmpty()) {
            table.overwrite(
                    identity,
                    versions.columns(),
                    "(SELECT t.* FROM %s t SEMI JOIN %s c ON %s)"
                            .formatted(stored, changed, Sql.equal("t", "c", identity)),
                    wanted.name());
        }
        long added = engine.count(wanted + " WHERE _is_new");
        long first = context.states().takeKeys(state.name, added);
        if (added > 0) {
            table.append(
                    surrogate,
                    first,
                    tableColumns(),
                    "(SELECT * FROM %s WHERE _is_new ORDER BY %s)".formatted(wanted, Sql.name(surrogate)));
        }
        Followers followers = new Followers(context, state);
        if (!removed.isEmpty()) {
            table.delete(identity, removed.name());
            // A member that no observation supports any more stays, as an inferred one, for the facts that point to it.
            Members.writeInferred(
                    context,
                    state,
                    """
                    (SELECT * FROM %1$s t ANTI JOIN %2$s n ON %3$s
                     SEMI JOIN (SELECT * FROM %1$s WHERE %4$s IN (SELECT _key FROM %5$s u)) n ON %3$s
                     WHERE %6$s)""".formatted(
                                    removed,
                                    wanted,
                                    observations.sameMember("t", "n"),
                                    Sql.name(surrogate),
                                    followers.keysInUse(),
                                    shape.hasVersions() ? "t.version = 1" : "true"),
                    true);
        }
        if (shape.hasVersions() && !followers.facts().isEmpty()) {
            followers.follow(
                    moved(wanted, stored),
                    removed.isEmpty() ? wanted.name() : state.tableName().toString());
        }
        String live = shape.hasDeletes() ? "NOT is_deleted" : "true";
        outcomes.add("""
                SELECT %1$s, CASE WHEN t._live IS NULL THEN 3 WHEN t._live AND NOT coalesce(n._live, false) THEN 2 ELSE 1 END AS _outcome
                FROM (SELECT %2$s FROM %3$s UNION SELECT %2$s FROM %4$s UNION SELECT %2$s FROM %5$s WHERE _is_new) c
                LEFT JOIN (SELECT %2$s, %6$s AS _live FROM %7$s WHERE %8$s) t ON %9$s
                LEFT JOIN (SELECT %2$s, %6$s AS _live FROM %5$s WHERE _is_current) n ON %10$s""".formatted(
                        Sql.qualified("c", state.key),
                        key,
                        changed,
                        removed,
                        wanted,
                        live,
                        stored,
                        shape.hasVersions() ? "is_current" : "true",
                        observations.sameMember("t", "c"),
                        observations.sameMember("n", "c")));
    }

    /** The versions that have shrunk or gone, as {@link Followers#follow} takes them. */
    private Scratch moved(Scratch wanted, Scratch stored) {
        return work.hold("moved", """
                SELECT %s AS _key, %s, n.valid_from, n.valid_to,
                    CASE WHEN n.valid_from <= t.valid_from THEN n.valid_to ELSE t.valid_from END AS _lost_from
                FROM %s t LEFT JOIN %s n ON %s
                WHERE coalesce(n.valid_from > t.valid_from OR n.valid_to < t.valid_to, NOT t.is_inferred)""".formatted(
                        Sql.qualified("t", surrogate),
                        Sql.qualified("t", state.key),
                        stored,
                        wanted,
                        Sql.equal("t", "n", state.identity)));
    }

    private static String current(Scratch wanted) {
        return "(SELECT * FROM " + wanted + " WHERE _is_current)";
    }

    private void writeKept(Scratch filled, Scratch wanted, Scratch stored) {
        TableWriter kept = context.keptWriter(state);
        if (!stored.isEmpty()) {
            kept.delete(state.identity, stored.name());
        }
        kept.insert(
                state.identity,
                keptColumns,
                "(SELECT %s FROM %s l JOIN %s v ON v._member = l._member WHERE l._is_last)"
                        .formatted(keptValues(Sql.qualified("v", surrogate)), filled, current(wanted)));
    }

    private void writePast(Scratch ordered, Scratch filled, Scratch wanted, Scratch touched) {
        Map<String, String> sequence =
                Map.of("_sequence", "CASE WHEN l._is_last THEN %s ELSE l._sequence END".formatted(Observations.LATEST));
        String past = "SELECT %s FROM %s l ANTI JOIN %s v ON v._member = l._member AND l._is_last"
                .formatted(observations.select("l", sequence), filled, current(wanted));
        if (observations.keepsDeletedValues()) {
            past +=
                    " WHERE l._state <> %1$s UNION ALL SELECT %2$s FROM %3$s o JOIN %4$s l ON l._row = o._row WHERE o._state = %1$s"
                            .formatted(Observations.DELETED, observations.select("o", sequence), ordered, filled);
        }
        TableWriter writer = context.journal().writer(state.name, Observations.table(state));
        writer.delete(state.key, touched.name());
        writer.insert(state.key, observations.columns(), "(" + past + ")");
    }

    /** Counts each member that has changed once, however many passes changed it. */
    void count() {
        if (!outcomes.isEmpty()) {
            Row counts = engine.row("""
                    SELECT count(*) FILTER (WHERE outcome = 3), count(*) FILTER (WHERE outcome = 1), count(*) FILTER (WHERE outcome = 2)
                    FROM (SELECT max(_outcome) AS outcome FROM (%s) o GROUP BY %s) m""".formatted(String.join(" UNION ALL ", outcomes), key));
            Tally tally = context.tally(state.name);
            tally.inserted += counts.number(0);
            tally.updated += counts.number(1);
            tally.deleted += counts.number(2);
        }
    }

    /** Extracts often come sorted by key, and then each row's number is its member's. */
    private boolean isInKeyOrder() {
        return batch.isComplete()
                && !batch.dataset().ignoresCase()
                && batch.portions().size() == 1
                && work.ascends(state.key);
    }
}
