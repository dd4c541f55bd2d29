package org.starwright.dimension;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.Portion;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;

/**
 * Turns whole extracts into observations. An observation holds for its own extract and every later one up to the
 * member's next, so a member that does not change costs nothing per extract.
 */
final class Extracts {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Work work;
    private final ObjectState state;
    private final Observations observations;
    private final History history;
    private final ExtractList list;
    private final String key;

    Extracts(RunContext context, Batch batch, ObjectState state, Observations observations, History history) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.work = batch.work();
        this.state = state;
        this.observations = observations;
        this.history = history;
        this.list = new ExtractList(context, batch, state);
        this.key = Sql.names(state.key);
    }

    void load(Arrivals arrivals) {
        String current = list.withoutSupersededFiles(arrivals.sent());
        Scratch sent = work.hold("sent", "SELECT * FROM %s w WHERE %s".formatted(arrivals.sent(), current));
        String arriving = "(SELECT * FROM %s w WHERE %s)".formatted(arrivals.arriving(), current);
        Scratch times = list.add(sent);
        boolean allValid = context.tally(state.name).rejected == 0;
        if (observations.isEmpty() && times.rows() == 1 && allValid) {
            String at = "CASE WHEN _changed <= _time THEN _changed ELSE _time END";
            context.tally(state.name).loaded += history.begin(
                    wanted -> "(SELECT %s, a._row FROM %s a WHERE %s)"
                            .formatted(observations.select("a", Map.of("_at", at)), arrivals.arriving(wanted), current),
                    true);
            return;
        }
        Spans spans = new Spans(engine, work, observations, times);
        String readable = "(SELECT DISTINCT %s, _time FROM %s w WHERE _time IS NOT NULL AND NOT %s)"
                .formatted(key, sent, batch.lacksKey());
        Scratch differing = work.hold(
                "differing",
                "SELECT %s FROM %s a %s WHERE NOT coalesce(%s, false)"
                        .formatted(
                                Sql.qualified("a", state.key),
                                arriving,
                                spans.holdingFor("a", spans.relation()),
                                same("a", "o")));
        context.tally(state.name).loaded += differing.rows();
        Scratch members = work.hold("members", """
                SELECT %1$s FROM %2$s a
                UNION SELECT %3$s FROM %4$s o JOIN %5$s t ON t._time >= o._from AND t._time < o._to
                    ANTI JOIN %6$s a ON %7$s AND a._time = t._time WHERE o._state <> %8$s
                UNION SELECT %1$s FROM %9$s o ANTI JOIN %6$s a ON %7$s AND a._time = o._time
                UNION SELECT %1$s FROM %4$s o WHERE _state = %8$s AND (_at IS DISTINCT FROM _time OR _time IN (SELECT _time FROM %5$s WHERE _suspended))""".formatted(
                        key,
                        differing,
                        Sql.qualified("o", state.key),
                        spans.relation(),
                        times,
                        arriving,
                        observations.sameMember("a", "o"),
                        Observations.ABSENT,
                        allValid ? "(SELECT * FROM " + readable + " r LIMIT 0)" : readable));
        if (!members.isEmpty()) {
            Scratch all = work.hold("observed", dated(collapsed(merged(members, times, spans, arriving, readable))));
            list.guard(times, all);
            history.rewrite(all.name(), members, null);
        }
    }

    /** A column that is new to the model is filled in from the latest extract, and makes no history in those read again. */
    private String same(String row, String stored) {
        List<Integer> again = IntStream.range(0, batch.portions().size())
                .filter(i -> batch.portions().get(i).reading() == Portion.Reading.AGAIN)
                .boxed()
                .toList();
        String isPast =
                "%s AND %s._time < %s".formatted(Sql.any(again, part -> row + "._part = " + part), row, list.latest());
        String datedAlike = "(NOT (%s) OR %s)"
                .formatted(observations.hasValues(row + "._state"), Sql.same(row, stored, List.of(Field.CHANGED)));
        return "%s AND %s AND (NOT %s OR (%s))"
                .formatted(
                        datedAlike,
                        observations.agree(row, stored, observations.inputs()),
                        observations.knowsMore(row, stored),
                        isPast);
    }

    /**
     * The members' observations with the arriving extracts put in. The extract after each of those gets an observation
     * too, since what held for it before must go on holding. That has the lookups of any later refresh, which it overtakes.
     */
    private String merged(Scratch members, Scratch times, Spans spans, String arriving, String sent) {
        Map<String, String> values = new HashMap<>();
        observations
                .columns()
                .forEach(column -> values.put(
                        column,
                        "CASE WHEN _takes_row THEN %s ELSE %s END"
                                .formatted(Sql.name("a_" + column), Sql.name("o_" + column))));
        state.key.forEach(column -> values.put(column, Sql.name("g_" + column)));
        values.putAll(Map.of(
                Field.TIME,
                "_extract",
                "_at",
                "_extract",
                "_sequence",
                "" + Observations.NEWEST,
                "_pinned",
                "false",
                "_state",
                "_new_state"));
        String prefixed = Sql.list(observations.columns(), column -> Sql.as(Sql.qualified("a", column), "a_" + column))
                + ", "
                + Sql.list(observations.columns(), column -> Sql.as(held(column), "o_" + column));
        return """
                WITH refreshes AS (
                    SELECT * FROM (
                        SELECT *, row_number() OVER (PARTITION BY %16$s, _time ORDER BY _sequence DESC) AS _place
                        FROM (%14$s) s WHERE %19$s AND _state = %17$s AND _at > _time
                    ) s WHERE _place = 1
                ), grid AS (
                    SELECT m.*, t._time, t._arrives FROM %1$s m CROSS JOIN %2$s t
                ), cells AS (
                    SELECT %3$s, %4$s, g._time AS _extract, g._arrives,
                        a._time IS NOT NULL AND NOT coalesce(%5$s, false) AS _takes_row,
                        CASE WHEN NOT g._arrives THEN coalesce(o._state, %6$s) WHEN a._time IS NOT NULL THEN a._state
                            WHEN s._time IS NOT NULL THEN %7$s ELSE %6$s END AS _new_state
                    FROM grid g
                    %8$s
                    LEFT JOIN refreshes r ON %18$s AND r._time = o._time AND r._at > g._time AND o._state = %17$s
                    LEFT JOIN %9$s a ON %10$s AND a._time = g._time
                    LEFT JOIN %11$s s ON %12$s AND s._time = g._time
                ), changes AS (
                    SELECT %13$s FROM cells
                    WHERE _takes_row OR o__time IS DISTINCT FROM _extract OR o__state <> _new_state
                )
                SELECT * FROM changes
                UNION ALL
                SELECT s.* FROM (%14$s) s ANTI JOIN changes c ON %15$s AND c._time = s._time""".formatted(
                        members,
                        list.withSuccessors(times),
                        Sql.list(state.key, column -> Sql.as(Sql.qualified("g", column), "g_" + column)),
                        prefixed,
                        same("a", "o"),
                        Observations.ABSENT,
                        Observations.UNKNOWN,
                        spans.holdingFor("g", among(members, spans.relation())),
                        among(members, arriving),
                        observations.sameMember("a", "g"),
                        among(members, sent),
                        observations.sameMember("s", "g"),
                        observations.select("cells", values),
                        observations.of(members.name()),
                        observations.sameMember("c", "s"),
                        key,
                        Observations.PRESENT,
                        observations.sameMember("r", "g"),
                        spans.anyAhead());
    }

    /** A column of the observation {@code o} that holds, or of its refresh {@code r}. */
    private String held(String column) {
        return observations.data().contains(column) || column.equals("_known")
                ? "CASE WHEN r._time IS NULL THEN %s ELSE %s END"
                        .formatted(Sql.qualified("o", column), Sql.qualified("r", column))
                : Sql.qualified("o", column);
    }

    /** Spares the engine holding a whole extract in memory for a join with a few members. */
    private String among(Scratch members, String relation) {
        return "(SELECT r.* FROM %s r SEMI JOIN %s m ON %s)"
                .formatted(relation, members, observations.sameMember("r", "m"));
    }

    private String inOrder() {
        return "(PARTITION BY %s ORDER BY _time, _sequence)".formatted(key);
    }

    /** Leaves out each observation that says what the one before it did. */
    private String collapsed(String merged) {
        List<String> values = Stream.concat(observations.data().stream(), Stream.of(Field.CHANGED))
                .map(Sql::name)
                .toList();
        List<String> known = observations.lateColumns().stream()
                .map(column -> observations.knows("m", column.name()))
                .distinct()
                .toList();
        String repeats = "_state = lag(_state) OVER w AND (NOT (%s) OR %s)"
                .formatted(
                        observations.hasValues("_state"),
                        Sql.all(
                                Stream.concat(values.stream(), known.stream()).toList(),
                                value -> "(%1$s) IS NOT DISTINCT FROM lag(%1$s) OVER w".formatted(value)));
        return "SELECT * FROM (SELECT *, %s AS _repeats FROM (%s) m WINDOW w AS %s) m WHERE _pinned OR NOT coalesce(_repeats, false)"
                .formatted(repeats, merged, inOrder());
    }

    /**
     * Works out when each observation takes effect. An absence waits for the first extract whose keys were all readable.
     * A row takes effect at its {@code changed_at}, if that lies after the observation before it.
     */
    private String dated(String collapsed) {
        String at = """
                CASE WHEN o._state = %1$s THEN CASE WHEN t._trusted_from < coalesce(lead(o._time) OVER w, %2$s) THEN t._trusted_from END
                    WHEN o._at > o._time THEN o._at
                    WHEN o._changed <= o._time AND o._changed > coalesce(lag(greatest(o._time, o._at)) OVER w, %3$s) THEN o._changed
                    ELSE o._time END""".formatted(Observations.ABSENT, Validity.END, Validity.BEGINNING);
        return "SELECT %s FROM (%s) o LEFT JOIN %s t ON t._extract = o._time WINDOW w AS %s"
                .formatted(observations.select("o", Map.of("_at", at)), collapsed, list.trusted(), inOrder());
    }
}
