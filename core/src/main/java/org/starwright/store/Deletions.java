package org.starwright.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.model.Deletes;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.TableWriter;

/** Finds the stored rows that a batch deletes, and the arriving rows that a later deletion has overtaken. */
final class Deletions {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final ObjectState state;
    private final MergeRows rows;
    private final List<String> key;
    private final Deletes deletes;
    private final TableName tombstones;
    private final @Nullable Sendings sendings;

    Deletions(RunContext context, Batch batch, ObjectState state, MergeRows rows) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.state = state;
        this.rows = rows;
        this.key = dataset.key();
        this.deletes = dataset.loading().deletes();
        this.tombstones = PrivateSchema.tableOf(dataset.name(), "deleted");
        this.sendings = deletes instanceof Deletes.MissingWithin within
                ? new Sendings(batch, rows, Located.texts(within.columns()))
                : null;
        if (leavesTombstones()) {
            new Structure(context, state)
                    .conform(
                            tombstones,
                            tombstoneColumns().stream()
                                    .map(column -> state.column(column).orElseThrow())
                                    .toList());
        }
    }

    private boolean leavesTombstones() {
        return !dataset.isReplaced()
                && (deletes instanceof Deletes.When || (deletes instanceof Deletes.Missing && rows.isTimed()));
    }

    private List<String> tombstoneColumns() {
        return Stream.concat(key.stream(), rows.precedence().stream()).toList();
    }

    /** An extract's time is that of its latest row. */
    private String extractTime() {
        return "(SELECT max(_time) FROM " + rows.sent(List.of()) + " w)";
    }

    /** The arriving rows that must not be stored, as {@code _row}. */
    Optional<Scratch> barred() {
        String arriving = rows.valid(Work.ARRIVING, key, List.of());
        if (sendings != null) {
            return Optional.of(sendings.barred());
        }
        if (!leavesTombstones()) {
            return Optional.empty();
        }
        String overtaken = deletes instanceof Deletes.When
                ? "NOT " + MergeRows.atLeast("a", "d", rows.precedence())
                : "d._time > " + extractTime();
        return Optional.of(work.hold(
                        "barred",
                        "SELECT a._row FROM %s a JOIN %s d ON %s WHERE %s"
                                .formatted(arriving, tombstones, Sql.equal("a", "d", key), overtaken)))
                .filter(barred -> !barred.isEmpty());
    }

    /** The identities of the stored rows to remove. */
    Scratch find(@Nullable Scratch matched) {
        List<String> selects = new ArrayList<>();
        if (work.has(Field.DELETED) && !dataset.isReplaced()) {
            flagged(matched).ifPresent(selects::add);
        }
        if (matched != null && batch.readSource()) {
            absent(matched).ifPresent(selects::add);
            List<Long> rewritten = batch.rewrittenBatches();
            if (!rewritten.isEmpty()) {
                selects.add(unmatched(matched) + " WHERE s._batch IN (" + Sql.list(rewritten, String::valueOf) + ")");
            }
        }
        if (selects.isEmpty()) {
            return new Scratch("", 0);
        }
        Scratch gone = work.hold("gone", String.join(" UNION ", selects));
        boolean guarded = dataset.is(ObjectKind.FACT) || !dataset.isReplaced();
        if (guarded && !gone.isEmpty()) {
            boolean empty = dataset.seesWholeSource() && engine.count(rows.sent(List.of()) + " w") == 0;
            DeleteGuard.check(
                    context,
                    dataset,
                    DeleteGuard.source(batch),
                    gone.rows(),
                    engine.count(state.tableName().toString()),
                    empty);
        }
        return gone;
    }

    private String unmatched(Scratch matched) {
        String kept = work.has(Field.DELETED)
                ? "(SELECT * FROM %s WHERE _row NOT IN (SELECT _row FROM %s w WHERE _deleted))"
                        .formatted(matched, rows.valid(Work.ARRIVING, List.of(), List.of()))
                : matched.name();
        return "SELECT %s FROM %s s ANTI JOIN %s m ON %s"
                .formatted(
                        rows.identity("s"),
                        active(),
                        kept,
                        Sql.same(
                                "s",
                                "m",
                                state.identity.stream().map(RowWriter::id).toList()));
    }

    /** The stored rows with their keys, but for a dictionary's inactive ones. */
    private String active() {
        List<String> active = Stream.of("is_active").filter(dataset::generates).toList();
        return "(SELECT * FROM %s s WHERE %s)"
                .formatted(
                        rows.stored(Stream.concat(key.stream(), active.stream()).toList()), Sql.all(active, Sql::name));
    }

    /** The identities of the stored rows that meet the condition of {@code deletes}, now that they are computed again. */
    Scratch newlyFlagged(String refreshed) {
        Scratch flagged = work.hold("flagged", "SELECT * FROM " + refreshed + " w WHERE _deleted");
        if (leavesTombstones()) {
            bury(flagged);
        }
        DeleteGuard.check(
                context,
                dataset,
                "'deletes'",
                flagged.rows(),
                engine.count(state.tableName().toString()),
                false);
        return flagged;
    }

    private Optional<String> flagged(@Nullable Scratch matched) {
        String flagged = "(SELECT * FROM %s w WHERE _deleted)".formatted(rows.valid(Work.ARRIVING, key, List.of()));
        bury(work.hold(
                "flagged",
                "SELECT a.* FROM %s a LEFT JOIN %s d ON %s WHERE %s%s"
                        .formatted(
                                flagged,
                                tombstones,
                                Sql.equal("a", "d", key),
                                MergeRows.atLeast("a", "d", rows.precedence()),
                                matched == null
                                        ? ""
                                        : " AND a._row NOT IN (SELECT _row FROM " + matched + " WHERE NOT _wins)")));
        return Optional.ofNullable(matched)
                .map(pairs -> "SELECT %s FROM %s m SEMI JOIN %s a ON a._row = m._row WHERE m._wins"
                        .formatted(rows.identity("m"), pairs, flagged));
    }

    private void bury(Scratch deleted) {
        if (!deleted.isEmpty()) {
            TableWriter writer = context.journal().writer(dataset.name(), tombstones);
            writer.delete(key, deleted.name());
            writer.insert(key, tombstoneColumns(), deleted.name());
        }
    }

    private Optional<String> absent(Scratch matched) {
        if (sendings == null && !dataset.seesWholeSource()) {
            return Optional.empty();
        }
        // A replaced table is its valid rows. Anything else does not take a rejected row for a deletion.
        boolean isDictionary = dataset.generates("is_active");
        if (dataset.isReplaced()
                && !isDictionary
                && (key.isEmpty() || !dataset.is(ObjectKind.FACT) || work.has(Field.DELETED))) {
            return Optional.of(unmatched(matched));
        }
        if (!DeleteGuard.keysAreReadable(context, batch)) {
            return Optional.empty();
        }
        if (sendings != null) {
            return Optional.of(sendings.dropped());
        }
        String absent = "FROM %s s ANTI JOIN %s a ON %s"
                .formatted(active(), rows.sent(key), isDictionary ? Sql.same("a", "s", key) : Sql.equal("a", "s", key));
        if (!rows.isTimed()) {
            return Optional.of("SELECT " + rows.identity("s") + " " + absent);
        }
        Scratch gone = work.hold(
                "absent",
                "SELECT %1$s, %2$s, coalesce(%3$s, s._time) AS _time %4$s WHERE coalesce(s._time <= %3$s, true)"
                        .formatted(rows.identity("s"), Sql.qualified("s", key), extractTime(), absent));
        bury(gone);
        return Optional.of("SELECT " + rows.identity("s") + " FROM " + gone + " s");
    }
}
