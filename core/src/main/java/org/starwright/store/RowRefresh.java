package org.starwright.store;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Screening;
import org.starwright.row.Tally;
import org.starwright.row.Work;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;

/** Writes what has changed in the stored rows of a fact or a keyed table that were computed again. */
final class RowRefresh {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final ObjectState state;
    private final MergeRows rows;
    private final RowWriter writer;
    private final KeyMoves moves;
    private final Tally tally;
    private final List<String> identity;

    RowRefresh(RunContext context, Batch batch, ObjectState state, MergeRows rows, RowWriter writer) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.state = state;
        this.rows = rows;
        this.writer = writer;
        this.moves = new KeyMoves(context, batch, state);
        this.tally = context.tally(dataset.name());
        this.identity = state.identity.stream().map(RowWriter::id).toList();
    }

    /** Returns the identities of the rows that users see change. */
    List<Scratch> apply(LinkKeys links) {
        List<Scratch> updated = new ArrayList<>();
        if (work.has(Field.WHERE)) {
            removeFiltered();
        }
        List<String> waiting = links.waiting().stream()
                .map(link -> Work.was(link.column()))
                .filter(work::has)
                .toList();
        boolean deletes =
                work.has(Field.DELETED) && dataset.dependsOnOthers(Field.DELETED) && batch.canRecompute(Field.DELETED);
        if (deletes) {
            tally.deleted +=
                    writer.remove(new Deletions(context, batch, state, rows).newlyFlagged(valid("true", List.of())));
        }
        String changed = "(%s OR %s)%s"
                .formatted(
                        batch.differsFromStored(),
                        Sql.any(waiting, column -> Sql.name(column) + " = 0"),
                        deletes ? " AND NOT coalesce(_deleted, false)" : "");
        Scratch stale = work.hold("stale", "SELECT * FROM " + valid(changed, waiting) + " w");
        if (!stale.isEmpty()) {
            updated.add(writer.refresh("(SELECT * FROM %s WHERE NOT %s)".formatted(stale, hasMoved())));
            requireDistinctKeys();
            if (batch.mendsKeys()) {
                move(stale);
            }
        }
        return updated;
    }

    private boolean isFact() {
        return dataset.is(ObjectKind.FACT);
    }

    private List<String> identityReads() {
        return isFact() ? List.of(Work.was(dataset.surrogate())) : moves.formerKey();
    }

    private String storedIdentity() {
        return isFact() ? Sql.as(Sql.names(identityReads()), identity.get(0)) : moves.formerKeyAs(identity);
    }

    /** The valid stored rows for which the condition holds, with their stored identities. */
    private String valid(String condition, List<String> reads) {
        List<String> further = Stream.of(batch.comparedWithStored(), reads, identityReads())
                .flatMap(List::stream)
                .toList();
        return "(SELECT *, %s FROM %s w)"
                .formatted(storedIdentity(), rows.valid(Work.REFRESHED + " AND " + condition, rows.data(), further));
    }

    private void removeFiltered() {
        List<String> reads = Stream.concat(Screening.filterReads(batch).stream(), identityReads().stream())
                .toList();
        Scratch filtered = work.hold(
                "filtered",
                "SELECT %s FROM %s w WHERE %s AND %s"
                        .formatted(storedIdentity(), work.select(reads), Work.REFRESHED, Screening.filteredOut(batch)));
        if (!dataset.isReplaced() || isFact()) {
            DeleteGuard.check(
                    context,
                    dataset,
                    "'where'",
                    filtered.rows(),
                    engine.count(state.tableName().toString()),
                    false);
        }
        tally.deleted += writer.remove(filtered);
    }

    private String hasMoved() {
        return Sql.any(
                batch.mendsKeys() ? state.key : List.of(),
                column -> Sql.name(column) + " <> " + Sql.name(RowWriter.id(column)));
    }

    /** Gives a table's rows their new keys. Of those that come to share one, the latest stays. */
    private void move(Scratch stale) {
        List<String> columns = Stream.of(rows.data(), rows.ranks(), identity)
                .flatMap(List::stream)
                .toList();
        Scratch moved =
                work.hold("moved", "SELECT %s FROM %s WHERE %s".formatted(Sql.names(columns), stale, hasMoved()));
        if (moved.isEmpty()) {
            return;
        }
        Scratch rivals = work.hold(
                "rivals",
                "SELECT * FROM %1$s UNION ALL SELECT %2$s FROM %3$s s SEMI JOIN %1$s m ON %4$s ANTI JOIN %1$s f ON %5$s"
                        .formatted(
                                moved,
                                Sql.qualified("s", columns),
                                rows.stored(rows.data()),
                                Sql.equal("s", "m", state.key),
                                Sql.equal("s", "f", identity)));
        moves.requireNoTies(rivals.name(), rows.precedence(), identity);
        String order = Sql.list(
                Stream.concat(rows.precedence().stream(), identity.stream()).toList(),
                column -> Sql.name(column) + " DESC NULLS LAST");
        Scratch latest = work.hold(
                "latest",
                "SELECT %s, %s FROM (SELECT *, row_number() OVER (PARTITION BY %s ORDER BY %s) AS _place FROM %s) r WHERE _place = 1"
                        .formatted(
                                Sql.names(columns.subList(0, columns.size() - identity.size())),
                                rows.ownIdentity(),
                                Sql.names(state.key),
                                order,
                                rivals));
        long removed = writer.remove(rivals);
        long added = writer.restore(latest.name());
        tally.updated += Math.min(added, moved.rows());
        tally.deleted += removed - added;
    }

    private void requireDistinctKeys() {
        if (isFact()
                && dataset.key().stream().anyMatch(dataset::dependsOnOthers)
                && engine.hasDuplicates(
                        state.tableName().toString(),
                        dataset.key().stream()
                                .map(column -> new Column(column, state.type(column)))
                                .toList())) {
            throw StarwrightException.data(
                    dataset.position(),
                    "%s: its key, %s, is looked up or translated, and two stored facts would now share one."
                            .formatted(dataset.name(), String.join(", ", dataset.key())),
                    "Choose a 'key' of source columns, and run with --rebuild " + dataset.name() + ".");
        }
    }
}
