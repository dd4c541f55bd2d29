package org.starwright.dimension;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;
import org.starwright.store.KeyMoves;

/** Moves observations to the member that their key now translates to, and joins the pasts of members that become one. */
final class Rekeying {
    private final Work work;
    private final ObjectState state;
    private final Observations observations;
    private final KeyMoves moves;
    private final List<String> former;

    Rekeying(RunContext context, Batch batch, ObjectState state, Observations observations) {
        this.work = batch.work();
        this.state = state;
        this.observations = observations;
        this.moves = new KeyMoves(context, batch, state);
        this.former = state.key.stream().map(column -> "_former_" + column).toList();
    }

    /**
     * Rewrites the members that gain or lose an observation, and returns the observations of the others.
     *
     * @param mended all observations, computed again
     */
    String apply(String mended, History history) {
        String both = "(SELECT o.*, %s FROM %s o JOIN %s w ON w._row = o._row)"
                .formatted(moves.formerKeyAs(former), mended, work.select(moves.formerKey()));
        String moved = "FROM %s o WHERE %s"
                .formatted(
                        both, Sql.any(state.key, column -> Sql.name(column) + " <> " + Sql.name("_former_" + column)));
        Scratch members = work.hold(
                "rekeyed",
                "SELECT %1$s %3$s UNION SELECT %2$s %3$s".formatted(Sql.names(state.key), Sql.names(former), moved));
        if (members.isEmpty()) {
            return mended;
        }
        String theirs = "%s m ON %s".formatted(members, observations.sameMember("o", "m"));
        Scratch concerned = work.hold("concerned", "SELECT * FROM %s o SEMI JOIN %s".formatted(both, theirs));
        moves.requireNoTies(
                "(SELECT * FROM %s WHERE _state = %s)".formatted(concerned, Observations.PRESENT),
                List.of(Field.TIME, StoredRows.LOAD),
                former);
        history.rewrite(work.hold("joined", joined(concerned)).name(), members, null);
        return "(SELECT * FROM %s o ANTI JOIN %s)".formatted(mended, theirs);
    }

    /** A member that was missing under one spelling while it was present under another was not missing. */
    private String joined(Scratch concerned) {
        String sequence = "row_number() OVER (PARTITION BY %s ORDER BY o._time, o._at, o._load, o._sequence, %s)"
                .formatted(Sql.qualified("o", state.key), Sql.qualified("o", former));
        List<String> spelling =
                Stream.concat(state.key.stream(), former.stream()).toList();
        return """
                SELECT %s FROM %s o
                ANTI JOIN (SELECT *, lead(_at) OVER (PARTITION BY %s ORDER BY _time, _sequence) AS _until FROM %2$s) p
                ON %s AND NOT %s AND o._state = %s AND p._state = %s AND p._at <= o._at AND o._at < coalesce(p._until, %s)""".formatted(
                        observations.select("o", Map.of("_sequence", sequence)),
                        concerned,
                        Sql.names(spelling),
                        observations.sameMember("o", "p"),
                        Sql.same("o", "p", former),
                        Observations.ABSENT,
                        Observations.PRESENT,
                        Validity.END);
    }
}
