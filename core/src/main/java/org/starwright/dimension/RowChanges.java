package org.starwright.dimension;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.model.Deletes;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;
import org.starwright.store.DeleteGuard;

/**
 * Turns rows that stand each for itself, dated by {@code changed_at} or not at all, into observations. A dimension without
 * dates gives all its rows one time, so that each change is one that the source did not date.
 */
final class RowChanges {
    private static final int FEW_PER_MEMBER = 10;
    private static final String LAST_UNDATED = "last_undated";

    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Dataset dataset;
    private final ObjectState state;
    private final Observations observations;
    private final History history;
    private final String key;
    private final String now;

    RowChanges(RunContext context, Batch batch, ObjectState state, Observations observations, History history) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.dataset = batch.dataset();
        this.state = state;
        this.observations = observations;
        this.history = history;
        this.key = Sql.names(state.key);
        this.now = Sql.literal(context.settings().asOf());
    }

    private boolean isDated() {
        return dataset.has(Field.TIME);
    }

    void load(Arrivals arrivals) {
        if (observations.isEmpty()) {
            Function<List<String>, String> first = wanted -> "(SELECT %s, a._row FROM %s a)"
                    .formatted(
                            observations.select("a", Map.of("_at", isDated() ? Field.TIME : now)),
                            arrivals.arriving(wanted));
            context.tally(state.name).loaded +=
                    history.begin(first, !isDated() || !batch.work().repeats(dataset.key(), dataset.ignoresCase()));
            noteUndated(!isDated() && batch.readSource());
            return;
        }
        List<String> candidates =
                new ArrayList<>(List.of(candidate("a", "a._row") + " FROM " + arrivals.arriving() + " a"));
        Scratch refreshed = batch.refresh().rows()
                ? batch.work()
                        .hold(
                                "refreshed",
                                arrivals.mendsDeletions()
                                        ? afresh(arrivals, arrivals.refreshed(), observations.latest())
                                        : "SELECT * FROM " + arrivals.refreshed() + " r" + stillLatest())
                : null;
        if (refreshed != null && !refreshed.isEmpty()) {
            candidates.add("%s FROM %s r ANTI JOIN %s a ON %s AND %s"
                    .formatted(
                            candidate("r", "NULL"),
                            refreshed,
                            arrivals.validKeys(),
                            observations.sameMember("a", "r"),
                            "(a._time > r._time OR (a._time = r._time AND a._load >= r._load))"));
        }
        boolean watchesAbsence = dataset.loading().deletes() instanceof Deletes.Missing && batch.readSource();
        if (watchesAbsence
                && isDated()
                && engine.count(state.tableName() + " WHERE is_deleted"
                                + (dataset.hasVersions() ? " AND is_current" : ""))
                        > 0) {
            // Presence ends a deletion, even where the extract has only an older row of the member.
            candidates.add(
                    "SELECT %s, NULL AS _row FROM %s l JOIN (SELECT %s, max(_time) AS _time FROM %s a GROUP BY %s) a ON %s WHERE l._state = %s AND a._time < l._time"
                            .formatted(
                                    observations.select(
                                            "l",
                                            Map.of(
                                                    "_state",
                                                    "" + Observations.PRESENT,
                                                    "_sequence",
                                                    "" + Observations.NEWEST)),
                                    observations.latest(),
                                    key,
                                    arrivals.validKeys(),
                                    key,
                                    observations.sameMember("a", "l"),
                                    Observations.ABSENT));
        }
        apply(
                "(" + String.join(" UNION ALL ", candidates) + ")",
                watchesAbsence && DeleteGuard.keysAreReadable(context, batch)
                        ? new Absences(context, batch, state, observations, arrivals.sent())
                        : null);
        noteUndated(!isDated() && batch.readSource());
    }

    /** Adds what fresh lookups have changed in members whose inputs are still those of their latest row. */
    void refresh(Arrivals arrivals) {
        Scratch refreshed = batch.work().hold("refreshed", "SELECT * FROM " + arrivals.refreshed() + " r");
        if (refreshed.isEmpty()) {
            return;
        }
        apply(
                "(%s FROM (%s) r)"
                        .formatted(candidate("r", "NULL"), afresh(arrivals, refreshed.name(), observations.latest())),
                null);
        refreshLacking(arrivals, refreshed);
    }

    /**
     * The same for the members that the latest extract lacks, or has a bad row of, and that are not deleted. The change
     * follows their last row and not the absence, so that a late extract between the two still has the last word.
     */
    private void refreshLacking(Arrivals arrivals, Scratch refreshed) {
        Scratch lacking = batch.work()
                .hold(
                        "lacking",
                        "SELECT %s FROM (%s) l SEMI JOIN %s r ON %s WHERE l._state IN (%s, %s)"
                                .formatted(
                                        key,
                                        observations.latestOfLive(),
                                        refreshed,
                                        observations.sameMember("l", "r"),
                                        Observations.ABSENT,
                                        Observations.UNKNOWN));
        if (lacking.isEmpty()) {
            return;
        }
        Scratch stored = batch.work().hold("stored", observations.of(lacking.name()));
        String lastRows = """
                (SELECT * FROM (
                    SELECT *, row_number() OVER (PARTITION BY %s ORDER BY _time DESC, _sequence DESC) AS _place FROM %s WHERE _state = %s
                ) o WHERE _place = 1)""".formatted(key, stored, Observations.PRESENT);
        String agrees = observations.agree("r", "l", observations.data());
        Scratch fresh = batch.work().hold("fresh", """
                SELECT %1$s, NOT %2$s AS _undated FROM (%3$s) r JOIN %4$s l ON %5$s WHERE NOT %2$s OR %6$s""".formatted(
                        observations.select(
                                "r",
                                Map.of(
                                        "_at",
                                        "CASE WHEN %s THEN l._at ELSE greatest(l._at, %s) END".formatted(agrees, now),
                                        "_pinned",
                                        agrees + " AND l._pinned")),
                        agrees,
                        afresh(arrivals, refreshed.name(), lastRows),
                        lastRows,
                        observations.sameMember("r", "l"),
                        observations.knowsMore("r", "l")));
        if (engine.count(fresh + " WHERE _undated") > 0) {
            requireForwards();
            noteUndated(true);
        }
        history.rewrite("(SELECT %1$s FROM %2$s s SEMI JOIN %3$s n ON %4$s UNION ALL SELECT %1$s FROM %3$s)"
                .formatted(Sql.names(observations.columns()), stored, fresh, observations.sameMember("s", "n")));
    }

    /**
     * A SELECT of these latest observations with the fresh lookups of the refreshed rows. A member that a mend has brought
     * back was refreshed with its earlier inputs, so it takes only what was computed from those that it still has.
     */
    private String afresh(Arrivals arrivals, String refreshed, String latest) {
        boolean byColumn = arrivals.mendsDeletions() && !batch.mendsKeys();
        Map<String, String> values = new HashMap<>();
        Stream.of(Field.TIME, Field.CHANGED, StoredRows.LOAD, Staged.DIGEST)
                .forEach(column -> values.put(column, Sql.qualified("l", column)));
        if (byColumn) {
            values.put("_known", "greatest(r._known, l._known)");
            for (String column : observations.data()) {
                List<String> inputs = observations.inputs().stream()
                        .filter(dataset.closure(List.of(column))::contains)
                        .toList();
                values.put(
                        column,
                        "CASE WHEN %s THEN %s ELSE %s END"
                                .formatted(
                                        Sql.same("r", "l", inputs),
                                        Sql.qualified("r", column),
                                        Sql.qualified("l", column)));
            }
        }
        return "SELECT %s FROM %s r JOIN %s l ON %s WHERE %s AND %s"
                .formatted(
                        observations.select("r", values),
                        refreshed,
                        latest,
                        observations.sameMember("r", "l"),
                        byColumn ? "true" : Sql.same("r", "l", observations.inputs()),
                        dataset.generates("is_deleted") ? "l._state = " + Observations.PRESENT : "true");
    }

    /** Of members that have become one, only one's row is the latest. */
    private String stillLatest() {
        return batch.mendsKeys()
                ? " SEMI JOIN %s l ON %s AND %s"
                        .formatted(
                                observations.latest(),
                                observations.sameMember("r", "l"),
                                Sql.same("r", "l", observations.inputs()))
                : "";
    }

    private String candidate(String alias, String row) {
        return "SELECT %s, %s AS _row".formatted(observations.select(alias, Map.of()), row);
    }

    private void apply(String rows, @Nullable Absences absences) {
        // A few rows are compared with just their own members, which spares joining all members to their kept values.
        boolean few = batch.staged().unfamiliarCount() * FEW_PER_MEMBER
                < engine.count(state.tableName().toString());
        Scratch concerned = few
                ? batch.work().hold("candidates", "SELECT * FROM " + rows + " c")
                : news(rows, observations.keepsDeletedValues() ? observations.last() : observations.latest());
        String lacking = absences == null || absences.lacking().isEmpty()
                ? ""
                : " UNION ALL SELECT " + key + " FROM " + absences.lacking();
        if (concerned.isEmpty() && lacking.isEmpty()) {
            return;
        }
        String members = "(SELECT %s FROM %s%s)".formatted(key, concerned, lacking);
        Scratch versions = batch.work()
                .hold(
                        "versions",
                        observations.versionsOf(members, state.tableName().toString()));
        Scratch stored = batch.work().hold("stored", observations.markedOf(members, versions.name()));
        Scratch news = few ? news(concerned.name(), observations.latestAmong(stored)) : concerned;
        Scratch absent = absences == null ? null : absences.observe(observations.latestAmong(stored));
        boolean anyAbsent = absent != null && !absent.isEmpty();
        if (news.isEmpty() && !anyAbsent) {
            return;
        }
        // The member's latest row, come again with other values, is a change that the source did not date.
        // An earlier row that comes again with other values is a correction.
        Scratch fresh = batch.work().hold("fresh", """
                WITH judged AS (
                    SELECT *, coalesce(_time = _latest_time AND _time = max(_time) OVER (PARTITION BY %1$s), false) AS _again FROM %2$s
                )
                SELECT %3$s, n._row, n._again, n._again AND NOT n._agrees AS _undated
                FROM judged n ANTI JOIN %4$s s ON %5$s AND s._time = n._time AND NOT n._again AND s._state <> %6$s AND (s._load > n._load OR %7$s)""".formatted(
                        key,
                        news,
                        observations.select(
                                "n",
                                Map.of(
                                        "_at",
                                        "CASE WHEN NOT n._again THEN %s WHEN n._agrees THEN n._latest_at ELSE greatest(n._latest_at, %s) END"
                                                .formatted(isDated() ? "n._time" : now, now),
                                        "_pinned",
                                        "n._again AND n._agrees AND n._latest_pinned")),
                        stored,
                        observations.sameMember("s", "n"),
                        Observations.ABSENT,
                        observations.agree("n", "s", observations.inputs())));
        engine.release(news);
        Row counts = engine.row("SELECT count(_row), count(*) FILTER (WHERE _undated) FROM " + fresh);
        context.tally(state.name).loaded += counts.number(0);
        boolean undated = anyAbsent || counts.number(1) > 0 || (!isDated() && !fresh.isEmpty());
        if (undated) {
            requireForwards();
        }
        noteUndated(undated);
        String columns = Sql.names(observations.columns());
        String added = "SELECT " + columns + " FROM " + fresh
                + (anyAbsent ? " UNION ALL SELECT " + columns + " FROM " + absent : "");
        if (!fresh.isEmpty() || anyAbsent) {
            history.rewrite(
                    """
                    (SELECT %1$s FROM %2$s s
                     SEMI JOIN (%3$s) m ON %4$s
                     ANTI JOIN %5$s n ON %6$s AND s._time = n._time AND NOT n._again AND s._state <> %7$s
                     UNION ALL %3$s)""".formatted(
                                    observations.select("s", Map.of()),
                                    stored,
                                    added,
                                    observations.sameMember("s", "m"),
                                    fresh,
                                    observations.sameMember("s", "n"),
                                    Observations.ABSENT),
                    null,
                    versions);
        }
    }

    /** The candidates that may say something which their members' latest observations do not. */
    private Scratch news(String candidates, String latest) {
        List<String> values = observations.data().stream()
                .filter(column -> !state.key.contains(column))
                .toList();
        Scratch rows = batch.work().hold("news", """
                SELECT c.*, l._time AS _latest_time, l._at AS _latest_at, l._pinned AS _latest_pinned, %1$s AS _agrees,
                    c._time = l._time AND %1$s AND NOT %6$s AS _respelt
                FROM %2$s c LEFT JOIN %3$s l ON %4$s
                WHERE l._time IS NULL OR c._time > l._time OR (c._time < l._time AND %5$s)
                    OR (c._time = l._time AND c._load >= l._load
                        AND (NOT %1$s OR %6$s OR (c._digest IS NOT NULL AND c._digest IS DISTINCT FROM l._digest)))""".formatted(
                        observations.agree("c", "l", values),
                        candidates,
                        latest,
                        observations.sameMember("c", "l"),
                        history.needsPast(),
                        observations.knowsMore("c", "l")));
        return rows.isEmpty() || engine.count(rows + " WHERE _respelt") == 0 ? rows : renewDigests(rows);
    }

    /** A row that differs in its digest alone is no news, and is known by that digest from now on. */
    private Scratch renewDigests(Scratch rows) {
        Observations.setDigests(
                context,
                state,
                "(SELECT %s, n._digest FROM %s t JOIN %s n ON %s WHERE n._respelt AND %s)"
                        .formatted(
                                Sql.qualified("t", state.identity),
                                state.tableName(),
                                rows,
                                observations.sameMember("t", "n"),
                                context.stored(state).isCurrent()));
        return batch.work().hold("news", "SELECT * FROM " + rows + " WHERE _respelt IS NOT TRUE");
    }

    private Optional<LocalDateTime> lastUndated() {
        return Optional.ofNullable(state.details.get(LAST_UNDATED)).map(LocalDateTime::parse);
    }

    private void requireForwards() {
        LocalDateTime asOf = context.settings().asOf();
        lastUndated()
                .filter(last -> dataset.hasVersions() && last.isAfter(asOf))
                .ifPresent(last -> {
                    throw StarwrightException.data(
                            dataset.position(),
                            "%s: its changes would take effect at the run's time, %s, which is earlier than that of a run before, %s. Time may not go backwards."
                                    .formatted(dataset.name(), Values.text(asOf), Values.text(last)),
                            "Run with a later --as-of, take the later run back with 'undo', or date the rows with changed_at or snapshot_at. Nothing was changed.");
                });
    }

    private void noteUndated(boolean happened) {
        if (happened
                && dataset.hasVersions()
                && lastUndated().filter(context.settings().asOf()::isBefore).isEmpty()) {
            state.details.put(LAST_UNDATED, context.settings().asOf().toString());
        }
    }
}
