package org.starwright.dimension;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.engine.Scratch;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.store.DeleteGuard;

/** The members that a source lacks, where all of it is read and its rows are not dated as extracts. */
final class Absences {
    private final RunContext context;
    private final Batch batch;
    private final ObjectState state;
    private final Observations observations;
    private final String sent;
    private final String live;
    private final Scratch lacking;

    Absences(RunContext context, Batch batch, ObjectState state, Observations observations, String sent) {
        this.context = context;
        this.batch = batch;
        this.state = state;
        this.observations = observations;
        this.sent = sent;
        this.live = "%s t WHERE %s AND NOT t.is_deleted"
                .formatted(state.tableName(), context.stored(state).isCurrent());
        this.lacking = batch.work()
                .hold(
                        "lacking",
                        "SELECT %s FROM (SELECT * FROM %s AND %s) t ANTI JOIN %s a ON %s"
                                .formatted(
                                        Sql.qualified("t", state.key),
                                        live,
                                        mayLack(),
                                        sent,
                                        observations.sameMember("a", "t")));
    }

    /**
     * A member whose row was familiar is not lacking. Where the working rows hold each member that no arriving row supersedes, only those can be lacking. Mending the past
     * may have given them other keys.
     */
    private String mayLack() {
        Optional<Staged.Familiar> familiar = batch.staged().familiar();
        if (familiar.isPresent()) {
            return "%s IN (SELECT number FROM %s)"
                    .formatted(Sql.names(state.identity), familiar.get().others());
        }
        String number = Work.was(batch.dataset().surrogate());
        return batch.refresh().allRows()
                        && !batch.refresh().pastRows()
                        && batch.work().has(number)
                ? "%s IN (SELECT %s FROM %s w WHERE %s)"
                        .formatted(
                                Sql.names(state.identity),
                                Sql.name(number),
                                batch.work().select(List.of(number)),
                                Work.REFRESHED)
                : "true";
    }

    /** Their business keys. */
    Scratch lacking() {
        return lacking;
    }

    /**
     * An observation of each one's absence. Throws if there are implausibly many.
     *
     * @param latest a relation that includes their latest observations
     */
    Scratch observe(String latest) {
        Map<String, String> absence = Map.of(
                "_state", "" + Observations.ABSENT,
                "_at", "greatest(l._at, " + Sql.literal(context.settings().asOf()) + ")",
                "_sequence", "" + (Observations.NEWEST + 1),
                "_pinned", "false");
        Scratch absent = batch.work()
                .hold(
                        "absent",
                        "SELECT %s FROM %s l SEMI JOIN %s m ON %s WHERE _state = %s"
                                .formatted(
                                        observations.select("l", absence),
                                        latest,
                                        lacking,
                                        observations.sameMember("l", "m"),
                                        Observations.PRESENT));
        if (!absent.isEmpty()) {
            DeleteGuard.check(
                    context,
                    batch.dataset(),
                    DeleteGuard.source(batch),
                    absent.rows(),
                    context.engine().count(live),
                    batch.staged().familiar().isEmpty()
                            && context.engine()
                                    .query("SELECT 1 FROM " + sent + " a LIMIT 1")
                                    .isEmpty());
        }
        return absent;
    }
}
