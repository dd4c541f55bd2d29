package org.starwright.store;

import java.util.List;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Screening;
import org.starwright.row.Tally;
import org.starwright.row.Work;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;
import org.starwright.state.TableWriter;

/** Stores a table without a key, whose rows are known by their values alone. */
public final class KeylessTable {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final ObjectState state;
    private final MergeRows rows;
    private final Tally tally;
    private final List<String> shown;
    private final List<String> all;

    public KeylessTable(RunContext context, Batch batch, ObjectState state) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.state = state;
        this.rows = new MergeRows(context, batch, state);
        this.tally = context.tally(state.name);
        this.shown = state.tableColumns().stream()
                .filter(StoredColumn::holdsData)
                .map(StoredColumn::name)
                .toList();
        this.all = Stream.concat(rows.data().stream(), rows.ranks().stream()).toList();
    }

    public void store() {
        String arriving = select(rows.valid(Work.ARRIVING, rows.data(), List.of()));
        List<Long> rewritten = batch.rewrittenBatches();
        boolean replaces = batch.dataset().isReplaced() && batch.readSource();
        if (batch.before().isEmpty() || (!replaces && !batch.refresh().rows() && rewritten.isEmpty())) {
            append("(" + arriving + ")");
        } else if (replaces) {
            rewrite("(" + arriving + ")");
        } else {
            String remaining =
                    rewritten.isEmpty() ? "" : " WHERE _batch NOT IN (" + Sql.list(rewritten, String::valueOf) + ")";
            rewrite("(" + select(batch.refresh().rows() ? refreshed() : rows.stored(rows.data())) + remaining
                    + " UNION ALL " + arriving + ")");
        }
    }

    private String select(String relation) {
        return "SELECT " + Sql.names(all) + " FROM " + relation + " w";
    }

    /** A stored row that has gone bad is reported, but stays. */
    private String refreshed() {
        Work work = batch.work();
        boolean filters = work.has(Field.WHERE);
        String relation = "(SELECT * FROM %s w WHERE %s%s)"
                .formatted(
                        work.select(Stream.concat(
                                        all.stream(), filters ? Screening.filterReads(batch).stream() : Stream.empty())
                                .toList()),
                        Work.REFRESHED,
                        filters ? " AND NOT (" + Screening.filteredOut(batch) + ")" : "");
        return batch.asStored(relation, state, rows.data(), rows.ranks());
    }

    private void append(String added) {
        TableWriter table = context.writer(state);
        List<String> columns =
                state.tableColumns().stream().map(StoredColumn::name).toList();
        // Identical rows cannot be told apart, so the change record takes them out and puts them back with the new
        // ones.
        Scratch twins = batch.work()
                .hold(
                        "twins",
                        "SELECT t.* FROM %s t SEMI JOIN %s n ON %s"
                                .formatted(
                                        state.tableName(),
                                        added,
                                        batch.before().isEmpty() ? "false" : Sql.same("t", "n", shown)));
        if (!twins.isEmpty()) {
            table.delete(shown, twins.name());
            table.insert(shown, columns, twins.name());
        }
        long count = table.insert(shown, shown, added);
        if (count > 0 && !state.keptColumns().isEmpty()) {
            context.keptWriter(state)
                    .insert(
                            List.of(StoredRows.BATCH, StoredRows.LOAD, Work.ORDINAL).stream()
                                    .filter(all::contains)
                                    .toList(),
                            all,
                            added);
        }
        tally.inserted += count;
        tally.loaded += count;
    }

    private long surplus(String left, String right, List<String> columns) {
        return engine.count("(SELECT %1$s FROM %2$s a EXCEPT ALL SELECT %1$s FROM %3$s b) d"
                .formatted(Sql.names(columns), left, right));
    }

    private void rewrite(String wanted) {
        String table = state.tableName().toString();
        List<String> carried = state.tableColumns().stream()
                .filter(column -> Structure.keepsRetired(state, column))
                .map(StoredColumn::name)
                .toList();
        Scratch now = batch.work()
                .hold(
                        "rows",
                        carried.isEmpty()
                                ? "SELECT * FROM " + wanted + " w"
                                : "SELECT w.*, %s FROM %s w LEFT JOIN %s k ON %s"
                                        .formatted(
                                                Sql.qualified("k", carried),
                                                wanted,
                                                state.keptTable(),
                                                Sql.all(
                                                        rows.ranks(),
                                                        rank -> "%s = coalesce(k.%s, 1)"
                                                                .formatted("w." + rank, rank))));
        long added = surplus(now.name(), table, shown);
        long removed = added + engine.count(table) - now.rows();
        if (added + removed > 0) {
            List<String> retired = state.tableColumns().stream()
                    .filter(column -> !column.holdsData() && !carried.contains(column.name()))
                    .map(StoredColumn::name)
                    .toList();
            List<String> known = Stream.concat(shown.stream(), carried.stream()).toList();
            String twin = "(SELECT *, row_number() OVER (PARTITION BY " + Sql.names(shown) + ") AS _twin FROM ";
            context.writer(state)
                    .rewrite(
                            state.tableColumns().stream()
                                    .map(StoredColumn::column)
                                    .toList(),
                            retired.isEmpty()
                                    ? "SELECT " + Sql.names(known) + " FROM " + now
                                    : "SELECT %s, %s FROM %s n LEFT JOIN %s t ON %s AND t._twin = n._twin"
                                            .formatted(
                                                    Sql.qualified("n", known),
                                                    Sql.qualified("t", retired),
                                                    twin + now + ")",
                                                    twin + table + ")",
                                                    Sql.same("t", "n", shown)));
        }
        if (!state.keptColumns().isEmpty()
                && (added + removed > 0 || surplus(now.name(), rows.stored(rows.data()), all) > 0)) {
            List<Column> layout = Structure.keptLayout(state);
            context.keptWriter(state).rewrite(layout, "SELECT " + Sql.names(Column.names(layout)) + " FROM " + now);
        }
        long arrived = tally.read - tally.filtered - tally.rejected;
        long updated = batch.refresh().rows() ? Math.min(removed, Math.max(0, added - arrived)) : 0;
        tally.updated += updated;
        tally.inserted += added - updated;
        tally.deleted += removed - updated;
        tally.loaded += Math.min(arrived, added);
    }
}
