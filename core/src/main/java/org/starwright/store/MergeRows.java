package org.starwright.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** The two sides of a merge, the batch's rows and the stored ones, in the same columns and types. */
final class MergeRows {
    private final RunContext context;
    private final Batch batch;
    private final ObjectState state;
    private final List<String> data;
    private final List<String> ranks;

    MergeRows(RunContext context, Batch batch, ObjectState state) {
        this.context = context;
        this.batch = batch;
        this.state = state;
        this.data = state.columns.stream()
                .filter(StoredColumn::holdsData)
                .map(StoredColumn::name)
                .toList();
        this.ranks = Column.names(rankColumns(batch.dataset()));
    }

    /** What is kept of each row to tell whether an arriving one is later. */
    static List<Column> rankColumns(Dataset dataset) {
        List<Column> columns = new ArrayList<>();
        if (dataset.has(Field.TIME) && !dataset.isReplaced()) {
            columns.add(new Column(Field.TIME, SqlType.TIMESTAMP));
        }
        if (!dataset.seesWholeSource()) {
            columns.addAll(List.of(
                    new Column(StoredRows.BATCH, SqlType.INTEGER), new Column(StoredRows.LOAD, SqlType.INTEGER)));
        }
        if (dataset.isAppended() && dataset.key().isEmpty()) {
            columns.add(new Column(Work.ORDINAL, SqlType.INTEGER));
        }
        return columns;
    }

    List<String> data() {
        return data;
    }

    List<String> ranks() {
        return ranks;
    }

    boolean isTimed() {
        return ranks.contains(Field.TIME);
    }

    /** Holds when the first row is no earlier than the second, by these of its ranks. A missing rank is the earliest. */
    static String atLeast(String left, String right, List<String> ranks) {
        if (ranks.isEmpty()) {
            return "true";
        }
        String mine = left + "." + ranks.get(0);
        String theirs = right + "." + ranks.get(0);
        return "(%2$s IS NULL OR %1$s > %2$s OR (%1$s = %2$s AND %3$s))"
                .formatted(mine, theirs, atLeast(left, right, ranks.subList(1, ranks.size())));
    }

    /** The ranks that decide which of two rows of a key wins. */
    List<String> precedence() {
        return ranks.stream().filter(rank -> !rank.equals(Work.ORDINAL)).toList();
    }

    /** The valid rows of an origin, with some data columns, their ranks, {@code _row} and {@code _deleted}. */
    String valid(String origin, List<String> columns, List<String> further) {
        List<String> plain = Stream.of(
                        List.of(Scratch.ROW),
                        ranks,
                        further,
                        Stream.of(Field.DELETED).filter(batch.work()::has).toList())
                .flatMap(List::stream)
                .distinct()
                .filter(column -> !columns.contains(column))
                .toList();
        return batch.asStored(
                batch.valid(
                        origin, Stream.concat(columns.stream(), plain.stream()).toList()),
                state,
                columns,
                plain);
    }

    /** Every row that the source sent, with some data columns and its ranks. */
    String sent(List<String> columns) {
        List<String> plain = Stream.concat(ranks.stream(), Stream.of(Scratch.ROW, Work.ORDINAL))
                .distinct()
                .toList();
        return batch.asStored(
                batch.sent(Stream.concat(columns.stream(), plain.stream()).toList()), state, columns, plain);
    }

    /** The stored rows, with some data columns, their ranks and their identity. */
    String stored(Collection<String> columns) {
        StoredRows rows = context.stored(state);
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        Stream.concat(columns.stream(), ranks.stream())
                .forEach(column -> chosen.put(column, rows.find(column).orElseThrow()));
        state.identity.forEach(
                column -> chosen.put(RowWriter.id(column), rows.find(column).orElseThrow()));
        return "(" + rows.select(chosen, rows.isCurrent()) + ")";
    }

    /** A table's key, under the names by which a row that is written is identified. */
    String ownIdentity() {
        return Sql.list(state.identity, column -> Sql.as(Sql.name(column), RowWriter.id(column)));
    }

    String identity(String alias) {
        return Sql.list(state.identity, column -> Sql.qualified(alias, RowWriter.id(column)));
    }
}
