package org.starwright.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Tally;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Brings a batch into a fact or a keyed table: refreshes stored rows, then updates, deletes and inserts. */
public final class RowMerge {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final ObjectState state;
    private final LinkKeys links;
    private final MergeRows rows;
    private final RowWriter writer;
    private final Tally tally;
    private final List<Scratch> updated = new ArrayList<>();

    public RowMerge(RunContext context, Batch batch, ObjectState state, LinkKeys links) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.state = state;
        this.links = links;
        this.rows = new MergeRows(context, batch, state);
        this.writer = new RowWriter(context, batch, state, links);
        this.tally = context.tally(dataset.name());
    }

    /** The columns that a merge keeps besides the data. */
    public static List<StoredColumn> bookkeeping(Dataset dataset) {
        return Stream.concat(
                        Stream.of("is_active")
                                .filter(dataset::generates)
                                .map(name -> StoredColumn.generated(name, SqlType.BOOLEAN, StoredColumn.Place.TABLE)),
                        MergeRows.rankColumns(dataset).stream()
                                .map(column ->
                                        StoredColumn.generated(column.name(), column.type(), StoredColumn.Place.KEPT)))
                .toList();
    }

    public void merge() {
        if (batch.refresh().rows()) {
            updated.addAll(new RowRefresh(context, batch, state, rows, writer).apply(links));
        }
        if (!batch.portions().isEmpty()) {
            arrive();
        }
        if (!updated.isEmpty()) {
            tally.countUpdated(engine, state.identity, updated);
        }
    }

    private boolean isFact() {
        return dataset.is(ObjectKind.FACT);
    }

    private void arrive() {
        Deletions deletions = new Deletions(context, batch, state, rows);
        List<String> conditions = new ArrayList<>();
        deletions.barred().ifPresent(barred -> conditions.add("_row NOT IN (SELECT _row FROM " + barred + ")"));
        boolean hasStored = batch.before().isPresent()
                && !engine.query("SELECT 1 FROM " + rows.stored(List.of()) + " s LIMIT 1")
                        .isEmpty();
        Scratch matched = hasStored && mayMatch() ? match() : null;
        if (work.has(Field.DELETED)) {
            conditions.add("NOT coalesce(" + Field.DELETED + ", false)");
        }
        if (matched != null && !matched.isEmpty()) {
            update(matched, Sql.all(conditions, Function.identity()));
            conditions.add("_row NOT IN (SELECT _row FROM " + matched + ")");
        }
        long removed = writer.remove(deletions.find(matched));
        tally.deleted += removed;
        tally.loaded += work.has(Field.DELETED) ? removed : 0;
        insert(conditions);
    }

    private boolean mayMatch() {
        return !dataset.isAppended()
                || !dataset.key().isEmpty()
                || !batch.rewrittenBatches().isEmpty();
    }

    /** Pairs arriving rows with stored ones, as {@code _row}, the stored identity and {@code _wins}. */
    private Scratch match() {
        List<String> on = dataset.key();
        List<String> inputs = on.isEmpty() && !dataset.isAppended()
                ? state.columns.stream()
                        .filter(column -> column.role() == StoredColumn.Role.INPUT)
                        .map(StoredColumn::name)
                        .toList()
                : on;
        String arriving = rows.valid(Work.ARRIVING, inputs, List.of());
        String stored = rows.stored(inputs);
        if (on.isEmpty() && dataset.isAppended()) {
            on = List.of(StoredRows.BATCH, Work.ORDINAL);
        } else if (on.isEmpty()) {
            // Without a key a row is known by its values, and identical rows pair off in order.
            String numbered = "(SELECT *, row_number() OVER (PARTITION BY %s ORDER BY %%s) AS _twin FROM %%s w)"
                    .formatted(inputs.isEmpty() ? "1" : Sql.names(inputs).replace("%", "%%"));
            arriving = numbered.formatted(Scratch.ROW, arriving);
            stored = numbered.formatted(rows.identity("w"), stored);
            on = Stream.concat(inputs.stream(), Stream.of("_twin")).toList();
        }
        boolean nullable = !on.equals(dataset.requiredKey()) && !dataset.isAppended();
        return work.hold(
                "matched",
                "SELECT a._row, %s, %s AS _wins FROM %s a JOIN %s s ON %s"
                        .formatted(
                                rows.identity("s"),
                                MergeRows.atLeast("a", "s", rows.precedence()),
                                arriving,
                                stored,
                                nullable ? Sql.same("a", "s", on) : Sql.equal("a", "s", on)));
    }

    private void update(Scratch matched, String condition) {
        List<String> spared = new SparedColumns(batch, state).names();
        String winners =
                "(SELECT %s, %s FROM (SELECT * FROM %s w WHERE %s) a JOIN %s m ON m._row = a._row AND m._wins%s)"
                        .formatted(
                                Sql.list(
                                        Stream.concat(rows.data().stream(), rows.ranks().stream())
                                                .toList(),
                                        column -> Sql.qualified(spared.contains(column) ? "s" : "a", column)),
                                rows.identity("m"),
                                rows.valid(Work.ARRIVING, rows.data(), List.of()),
                                condition,
                                matched,
                                spared.isEmpty()
                                        ? ""
                                        : " JOIN %s s ON %s"
                                                .formatted(
                                                        rows.stored(spared),
                                                        Sql.same(
                                                                "s",
                                                                "m",
                                                                state.identity.stream()
                                                                        .map(RowWriter::id)
                                                                        .toList())));
        Scratch changed = writer.update(winners);
        updated.add(changed);
        tally.loaded += changed.rows();
    }

    private void insert(List<String> conditions) {
        List<String> data = rows.data().stream()
                .filter(column -> !work.numbered().containsKey(column))
                .toList();
        List<String> numbers = work.numbered().values().stream()
                .flatMap(input -> input.columns().stream())
                .toList();
        String latest = "(SELECT * FROM %s w WHERE %s)"
                .formatted(rows.valid(Work.ARRIVING, data, numbers), Sql.all(conditions, Function.identity()));
        String fresh = new SparedColumns(batch, state).fromFirstRows(latest, data, numbers, rows.ranks());
        long count = !isFact()
                ? writer.insert("(SELECT *, %s FROM %s w)".formatted(rows.ownIdentity(), fresh))
                : append(
                        conditions.isEmpty() && batch.isComplete()
                                ? new Scratch(fresh, batch.staged().rows().rows())
                                : renumbered(
                                        fresh,
                                        Stream.of(data, numbers, rows.ranks())
                                                .flatMap(List::stream)
                                                .toList()));
        tally.inserted += count;
        tally.loaded += count;
    }

    private Scratch renumbered(String relation, List<String> columns) {
        return work.hold(engine.materializeNumbered(
                "new",
                "SELECT %s FROM %s w%s"
                        .formatted(
                                columns.isEmpty() ? "1" : Sql.names(columns),
                                relation,
                                engine.dialect().keepingOrder(Scratch.ROW))));
    }

    /** Gives facts that are numbered without gaps the next keys. */
    private long append(Scratch facts) {
        long first = context.states().takeKeys(dataset.name(), facts.rows());
        if (!facts.isEmpty()) {
            writer.append(
                    "(SELECT *, _row + %s AS %s FROM %s w)"
                            .formatted(first - 1, Sql.name(RowWriter.id(dataset.surrogate())), facts),
                    first);
        }
        return facts.rows();
    }
}
