package org.starwright.store;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.NumberedInput;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** The columns that the model's {@code update} keeps from being overwritten. */
final class SparedColumns {
    private final Batch batch;
    private final Dataset dataset;
    private final ObjectState state;

    SparedColumns(Batch batch, ObjectState state) {
        this.batch = batch;
        this.dataset = batch.dataset();
        this.state = state;
    }

    List<String> names() {
        List<Located> update = dataset.loading().update();
        if (update == null) {
            return List.of();
        }
        Set<String> named = new HashSet<>(Located.texts(update));
        state.links.stream()
                .filter(link -> named.contains(link.name()) || named.contains(link.column()))
                .toList()
                .forEach(link -> named.addAll(link.by()));
        Set<String> feeding = dataset.closure(named);
        return state.columns.stream()
                .filter(column -> column.holdsData()
                        && !named.contains(column.name())
                        && !(column.in(StoredColumn.Place.KEPT) && feeding.contains(column.name())))
                .map(StoredColumn::name)
                .toList();
    }

    /**
     * New rows, with these columns from the first file that brought their key, as if each file had had a run of its own.
     *
     * @param numbers the columns that stand for numbered inputs
     */
    String fromFirstRows(String latest, List<String> data, List<String> numbers, List<String> ranks) {
        Work work = batch.work();
        List<String> spared = names().stream()
                .flatMap(
                        column -> Optional.ofNullable(work.numbered().get(column))
                                .map(NumberedInput::columns)
                                .orElse(List.of(column))
                                .stream())
                .toList();
        List<String> further = Stream.concat(
                        numbers.stream(),
                        Stream.of(Scratch.ROW, StoredRows.BATCH, Field.TIME, Field.DELETED)
                                .filter(work::has))
                .toList();
        String shared = batch.sharingKeys(
                        Stream.concat(data.stream(), further.stream()).toList())
                .orElse(null);
        if (shared == null || spared.isEmpty()) {
            return latest;
        }
        String key = Sql.names(dataset.key());
        String deleted = work.has(Field.DELETED) ? "coalesce(_deleted, false)" : "false";
        Scratch first = work.hold("first", """
                WITH sent AS (
                    SELECT *, max(CASE WHEN %1$s THEN _batch END) OVER (PARTITION BY %2$s) AS _deleted_by FROM %3$s w
                ), placed AS (
                    SELECT *, row_number() OVER (PARTITION BY %2$s ORDER BY _batch, %4$s _row) AS _place FROM sent
                    WHERE NOT %1$s AND _batch >= coalesce(_deleted_by, _batch)
                )
                SELECT * FROM placed WHERE _place = 1""".formatted(
                deleted, key, batch.asStored(shared, state, data, further), work.has(Field.TIME) ? "_time DESC," : ""));
        return "(SELECT %s FROM %s a LEFT JOIN %s f ON %s)"
                .formatted(
                        Sql.list(
                                Stream.of(List.of(Scratch.ROW), data, numbers, ranks)
                                        .flatMap(List::stream)
                                        .distinct()
                                        .toList(),
                                column -> spared.contains(column)
                                        ? "CASE WHEN f._row IS NULL THEN a.%1$s ELSE f.%1$s END AS %1$s"
                                                .formatted(Sql.name(column))
                                        : Sql.qualified("a", column)),
                        latest,
                        first,
                        Sql.equal("a", "f", dataset.key()));
    }
}
