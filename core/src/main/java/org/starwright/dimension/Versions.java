package org.starwright.dimension;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.starwright.engine.Scratch;
import org.starwright.row.Validity;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.store.Structure;

/** Works out members' versions from their observations: orders them by time, and collapses equal neighbours. */
final class Versions {
    private final Shape shape;
    private final ObjectState state;
    private final Observations observations;

    Versions(Shape shape, ObjectState state, Observations observations) {
        this.shape = shape;
        this.state = state;
        this.observations = observations;
    }

    /** The columns of the users' table that versions give, which is all but the surrogate key, a tree's and retired ones. */
    List<String> columns() {
        Set<String> given = firstVersion().keySet();
        return state.tableColumns().stream()
                .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                .map(StoredColumn::name)
                .filter(given::contains)
                .toList();
    }

    /** The one version of a member that has one observation, whose alias is {@code l}. */
    Map<String, String> firstVersion() {
        Map<String, String> values = new HashMap<>(Structure.ONE_VERSION);
        values.put("is_deleted", "l._state <> " + Observations.PRESENT);
        observations.data().forEach(column -> values.put(column, Sql.qualified("l", column)));
        shape.previous().forEach(column -> values.put("previous_" + column, Sql.cast("NULL", state.type(column))));
        shape.current().forEach(column -> values.put("current_" + column, Sql.qualified("l", column)));
        return values;
    }

    /**
     * A SELECT of observations in order, without the undated changes that a newer dated row has overtaken. An extract
     * without values for the member has none to put in their place: if it deletes the member, the change ends there.
     */
    String ordered(String observed, boolean missingDeletes) {
        String bears = "_state IN (%s, %s) OR (_state = %s AND _at IS NOT NULL AND %s)"
                .formatted(Observations.PRESENT, Observations.DELETED, Observations.ABSENT, missingDeletes);
        return """
                WITH overtaken AS (
                    SELECT %6$s, u._time, u._sequence, bool_or(%8$s) AS _replaced, min(d._at) AS _ended
                    FROM (SELECT * FROM %1$s o WHERE _at > _time) u
                    JOIN (SELECT %2$s, _time, _at, _state FROM %1$s o WHERE %7$s) d
                        ON %3$s AND d._time > u._time AND least(d._time, d._at) <= u._at
                    GROUP BY %6$s, u._time, u._sequence
                )
                SELECT * FROM (
                    SELECT %5$s FROM %1$s o LEFT JOIN overtaken u ON %4$s AND u._time = o._time AND u._sequence = o._sequence
                    WHERE NOT coalesce(u._replaced, false)
                ) o ORDER BY %2$s, _time, _sequence""".formatted(
                        observed,
                        Sql.names(state.key),
                        observations.sameMember("d", "u"),
                        observations.sameMember("o", "u"),
                        observations.select("o", Map.of("_at", "least(o._at, u._ended)")),
                        Sql.qualified("u", state.key),
                        shape.hasSnapshots() ? bears : "true",
                        shape.hasSnapshots() ? "d._state = " + Observations.PRESENT : "true");
    }

    /** A SELECT of each member's key, with the number of its first row as {@code _member}. */
    String members(Scratch ordered) {
        return "SELECT %1$s, min(_row) AS _member, max(_row) AS _last, bool_and(_state = %2$s) AS _plain FROM %3$s GROUP BY %1$s"
                .formatted(Sql.names(state.key), Observations.PRESENT, ordered);
    }

    /** A SELECT in which each deletion or absence has the member's last values or, before it had any, its first deletion's. */
    String filled(Scratch ordered, Scratch members) {
        Map<String, String> values = new HashMap<>();
        observations
                .data()
                .forEach(column -> values.put(
                        column,
                        shape.markers().contains(column)
                                ? "CASE WHEN o._state = %s THEN %s ELSE %s END"
                                        .formatted(
                                                Observations.DELETED,
                                                Sql.qualified("o", column),
                                                Sql.qualified("s", column))
                                : Sql.qualified("s", column)));
        values.put("_known", "s._known");
        values.put("_sequence", "o._row - o._member");
        return """
                WITH placed AS (
                    SELECT o.*, m._member, m._last = o._row AS _is_last,
                        max(CASE WHEN _state = %1$s THEN _row END) OVER (PARTITION BY _member ORDER BY _row) AS _source,
                        min(CASE WHEN _state = %8$s THEN _row END) OVER (PARTITION BY _member) AS _first_deletion
                    FROM %2$s o JOIN %3$s m ON %4$s
                    WHERE NOT m._plain
                )
                SELECT %5$s, o._row, m._member, m._last = o._row AS _is_last, true AS _has_values
                FROM %2$s o JOIN %3$s m ON %4$s
                WHERE m._plain
                UNION ALL
                SELECT %6$s, o._row, o._member, o._is_last, o._source IS NOT NULL
                FROM placed o JOIN %2$s s ON s._row = coalesce(o._source, o._first_deletion, o._member)
                WHERE %7$s""".formatted(
                Observations.PRESENT,
                ordered,
                members,
                observations.sameMember("o", "m"),
                observations.select("o", Map.of("_sequence", "o._row - m._member")),
                observations.select("o", values),
                shape.hasSnapshots() ? "o._state <> %s OR o._row > o._member".formatted(Observations.ABSENT) : "true",
                Observations.DELETED);
    }

    /** Outside extracts a member's first observation always counts, since it may be all that is kept of a deleted one. */
    private String counts(boolean missingDeletes) {
        return "%s OR _state = %s OR (_state = %s AND %s) OR (_state = %s AND _has_values AND _at IS NOT NULL AND %s)"
                .formatted(
                        shape.hasSnapshots() ? "false" : "_row = _member",
                        Observations.PRESENT,
                        Observations.DELETED,
                        shape.hasDeletes(),
                        Observations.ABSENT,
                        missingDeletes);
    }

    /** Holds when an observation {@code o} differs from the one before it, {@code p}, in a column that both know. */
    private String changes(String column) {
        return "(%s IS DISTINCT FROM %s AND %s AND %s)"
                .formatted(
                        Sql.qualified("o", column),
                        Sql.qualified("p", column),
                        observations.knows("o", column),
                        observations.knows("p", column));
    }

    /**
     * A SELECT of the versions, as {@code _member}, {@code _version}, {@code _from}, {@code _to} and the rows in which
     * {@link #withValues} finds the rest.
     */
    String spans(Scratch filled, boolean missingDeletes) {
        String starts = "p._row IS NULL"
                + (!shape.hasVersions()
                        ? ""
                        : " OR o._pinned OR (o._state = 0) <> (p._state = 0) OR "
                                + Sql.any(shape.tracked(), this::changes));
        List<String> tracked =
                shape.previous().stream().filter(shape.tracked()::contains).toList();
        List<String> untracked = shape.previous().stream()
                .filter(column -> !tracked.contains(column))
                .toList();
        return """
                WITH counted AS (
                    SELECT *, greatest(_at, %1$s) AS _start FROM %2$s WHERE %3$s
                ), lasting AS (
                    SELECT * FROM (SELECT *, lead(_start) OVER (PARTITION BY _member ORDER BY _row) AS _end FROM counted) o WHERE %4$s
                ), paired AS (
                    SELECT _row, _start, _end, lag(_row) OVER (PARTITION BY _member ORDER BY _row) AS _before FROM lasting
                ), marked AS (
                    SELECT o._row, o._member, o._state, o._known, s._start, s._end, CASE WHEN %5$s THEN 1 ELSE 0 END AS _starts %6$s
                    FROM paired s JOIN %2$s o ON o._row = s._row LEFT JOIN %2$s p ON p._row = s._before
                ), numbered AS (
                    SELECT *, CAST(sum(_starts) OVER w AS BIGINT) AS _version %7$s
                    FROM marked WINDOW w AS (PARTITION BY _member ORDER BY _row)
                ), spans AS (
                    SELECT _member, _version, CASE WHEN _version = 1 THEN %1$s ELSE min(_start) END AS _from,
                        max(coalesce(_end, %8$s)) AS _to, max(_state) AS _state, min(_row) AS _first %9$s
                    FROM numbered o GROUP BY _member, _version
                ), members AS (
                    SELECT _member, max(_row) AS _last, max(_version) AS _versions %10$s FROM numbered o GROUP BY _member
                )
                SELECT v.*, m._last, v._version = m._versions AS _is_current %11$s
                FROM spans v JOIN members m ON m._member = v._member""".formatted(
                Validity.BEGINNING,
                filled,
                counts(missingDeletes),
                shape.hasVersions() ? "_end IS NULL OR _end > _start" : "true",
                starts,
                each(
                                shape.previous(),
                                column -> Sql.as("CASE WHEN " + changes(column) + " THEN p._row END", "left_" + column))
                        + each(lateTracked(), column -> Sql.qualified("o", column)),
                each(
                        shape.previous(),
                        column -> Sql.as("max(" + Sql.name("left_" + column) + ") OVER w", "before_" + column)),
                Validity.END,
                each(
                                lateTracked(),
                                column -> Sql.as(
                                        "max(CASE WHEN %s THEN %s END)"
                                                .formatted(observations.knows("o", column), Sql.name(column)),
                                        column))
                        + each(
                                lateTracked(),
                                column -> Sql.as("bool_or(" + observations.knows("o", column) + ")", knows(column)))
                        + lastLeft(tracked),
                each(
                                shape.fixed(),
                                column -> Sql.as(
                                        "coalesce(min(CASE WHEN " + observations.knows("o", column)
                                                + " THEN _row END), max(_row))",
                                        "first_" + column))
                        + lastLeft(untracked),
                each(shape.fixed(), column -> Sql.qualified("m", "first_" + column))
                        + each(untracked, column -> Sql.qualified("m", "before_" + column)));
    }

    /** The last row that had another value in each of these columns. */
    private static String lastLeft(List<String> columns) {
        return each(columns, column -> Sql.as("max(" + Sql.name("before_" + column) + ")", "before_" + column));
    }

    /**
     * A SELECT of the versions with {@link #columns()}, {@code _member}, {@code _is_current}, {@code _is_new} and their keys.
     *
     * @param keyed the spans as {@link VersionKeys} gives them
     */
    String withValues(Scratch keyed, Scratch filled) {
        Map<String, String> values = firstVersion();
        values.putAll(Map.of(
                Validity.FROM,
                "v._from",
                Validity.TO,
                "v._to",
                "is_current",
                "v._is_current",
                "version",
                "v._version",
                "is_deleted",
                (shape.hasVersions() ? "v" : "l") + "._state <> " + Observations.PRESENT));
        observations
                .data()
                .forEach(column -> values.put(
                        column,
                        lateTracked().contains(column)
                                ? "CASE WHEN %s THEN %s ELSE %s END"
                                        .formatted(
                                                Sql.qualified("v", knows(column)),
                                                Sql.qualified("v", column),
                                                Sql.qualified("v", VersionKeys.stored(column)))
                                : Sql.qualified(shape.tracked().contains(column) ? "f" : "l", column)));
        StringBuilder joins = new StringBuilder();
        for (String column : shape.fixed()) {
            String alias = Sql.name("first_" + column);
            joins.append(" LEFT JOIN %s %s ON %s._row = v.%s".formatted(filled, alias, alias, alias));
            values.put(column, Sql.qualified(alias, column));
        }
        for (String column : shape.previous()) {
            String alias = Sql.name("before_" + column);
            joins.append(" LEFT JOIN %s %s ON %s._row = v.%s".formatted(filled, alias, alias, alias));
            values.put("previous_" + column, Sql.qualified(alias, column));
        }
        return "SELECT v._member, v._is_current, v._is_new, %1$s, %2$s FROM %3$s v JOIN %4$s f ON f._row = v._first JOIN %4$s l ON l._row = v._last%5$s"
                .formatted(
                        Sql.qualified("v", state.identity),
                        Sql.list(columns(), column -> Sql.as(Objects.requireNonNull(values.get(column)), column)),
                        keyed,
                        filled,
                        joins);
    }

    List<String> lateTracked() {
        return observations.lateColumns().stream()
                .map(StoredColumn::name)
                .filter(shape.tracked()::contains)
                .toList();
    }

    private static String knows(String column) {
        return "_knows_" + column;
    }

    static String each(List<String> columns, UnaryOperator<String> sql) {
        return columns.stream().map(column -> ", " + sql.apply(column)).collect(Collectors.joining());
    }
}
