package org.starwright.dimension;

import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * The stored observations that bear on some arriving extracts, each with the extracts that it holds for, from {@code
 * _from} up to {@code _to}. For most members that is just the latest, so only the others' are put in order.
 */
final class Spans {
    private static final String FROM =
            "CASE WHEN _state = %s AND _at > _time THEN _at ELSE _time END".formatted(Observations.PRESENT);

    private final Engine engine;
    private final Observations observations;
    private final String relation;
    private final long mostOfOneMember;
    private final boolean anyAhead;

    Spans(Engine engine, Work work, Observations observations, Scratch extracts) {
        this.engine = engine;
        this.observations = observations;
        String key = Sql.names(observations.key());
        String earliest = Sql.cast(
                Sql.literal(engine.row("SELECT coalesce(min(_time), %s) FROM %s".formatted(Validity.END, extracts))
                        .text(0)),
                SqlType.TIMESTAMP);
        String last = "(SELECT *, %s AS _from, %s AS _to FROM %s o)".formatted(FROM, Validity.END, observations.last());
        Scratch ahead = work.hold("ahead", "SELECT %s FROM %s o WHERE _from > %s".formatted(key, last, earliest));
        this.anyAhead = !ahead.isEmpty();
        if (!anyAhead) {
            this.relation = last;
            this.mostOfOneMember = 1;
            return;
        }
        // A refreshed lookup that takes effect after its member's next observation holds for no extract.
        Scratch ordered =
                work.hold("spans", """
                SELECT * FROM (
                    SELECT *, coalesce(min(_from) OVER (
                        PARTITION BY %s ORDER BY _time DESC, _sequence DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), %s) AS _to
                    FROM (SELECT *, %s AS _from FROM (%s) o) o
                ) s WHERE _from < _to AND _to > %s""".formatted(key, Validity.END, FROM, observations.of(ahead.name()), earliest));
        this.relation =
                "(SELECT * FROM %s o WHERE _from <= %s UNION ALL SELECT * FROM %s)".formatted(last, earliest, ordered);
        this.mostOfOneMember = engine.row("SELECT max(spans) FROM (SELECT count(*) AS spans FROM %s GROUP BY %s) m"
                        .formatted(ordered, key))
                .number(0);
    }

    /** Whether any member's latest observation begins after the earliest of the extracts. */
    boolean anyAhead() {
        return anyAhead;
    }

    String relation() {
        return relation;
    }

    /**
     * A left join, as {@code o}, of the observation that holds for the member and extract of each row.
     *
     * @param spans the {@link #relation()}, or all its rows of some members
     */
    String holdingFor(String alias, String spans) {
        return Validity.join(
                engine.dialect(), spans, "o", mostOfOneMember, observations.sameMember(alias, "o"), alias + "._time");
    }
}
