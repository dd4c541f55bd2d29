package org.starwright.row;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.sql.Sql;
import org.starwright.state.StoredRows;

/** Sorts out the arriving rows that share a key: those that conflict are bad, and of the others one is kept. */
final class Repeats {
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final List<String> compared;

    Repeats(Batch batch) {
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.compared = Stream.concat(
                        batch.layout().compared().stream()
                                .filter(column -> !dataset.key().contains(column)),
                        Stream.of(Field.DELETED).filter(work::has))
                .toList();
    }

    /** Whether a later file wins over an earlier one of the same load, where otherwise the two would conflict. */
    static boolean ranksFiles(Dataset dataset) {
        return dataset.is(ObjectKind.FACT) || (dataset.is(ObjectKind.TABLE) && !dataset.isReplaced());
    }

    /** The order in which rows of one key win. */
    static String latestFirst(Batch batch, boolean byTime) {
        return Stream.of(
                        byTime && batch.work().has(Field.TIME) ? Field.TIME : "",
                        ranksFiles(batch.dataset()) ? StoredRows.BATCH : "",
                        StoredRows.LOAD)
                .filter(column -> !column.isEmpty())
                .map(column -> column + " DESC NULLS LAST")
                .collect(Collectors.joining(", "));
    }

    boolean exist() {
        return !dataset.key().isEmpty()
                && batch.staged().rows().rows() > 1
                && work.arrivalsRepeat(dataset.key(), dataset.ignoresCase());
    }

    /** The valid rows that share their key, as {@code _row}, {@code _conflicts} and {@code _superseded}. */
    Scratch classify() {
        // A dimension keeps one row for each time. Anything else keeps one row for each key.
        boolean timed = work.has(Field.TIME);
        List<String> group = Stream.concat(
                        dataset.key().stream(),
                        Stream.of(Field.TIME).filter(time -> timed && dataset.is(ObjectKind.DIMENSION)))
                .toList();
        String scope = (timed ? Field.TIME + ", " : "")
                + (ranksFiles(dataset) ? StoredRows.BATCH + ", " : "")
                + StoredRows.LOAD;
        List<String> columns = Stream.of(
                        group,
                        compared,
                        List.of(StoredRows.BATCH, StoredRows.LOAD),
                        timed ? List.of(Field.TIME) : List.<String>of())
                .flatMap(List::stream)
                .toList();
        String keys = Sql.list(group, column -> batch.folded(column, Sql.name(column)));
        return work.hold("repeats", """
                WITH shared AS (
                    SELECT %s FROM %s w GROUP BY %s HAVING count(*) > 1
                ), variants AS (
                    SELECT w.*, dense_rank() OVER (PARTITION BY %s, %s ORDER BY %s) AS _variant
                    FROM %s w SEMI JOIN shared s ON %s
                ), judged AS (
                    SELECT *, max(_variant) OVER (PARTITION BY %s, %s) > 1 AS _conflicts FROM variants
                )
                SELECT _row, _conflicts, row_number() OVER (PARTITION BY %s ORDER BY _conflicts, %s, _row) > 1 AS _superseded
                FROM judged""".formatted(
                        Sql.list(group, column -> Sql.as(batch.folded(column, Sql.name(column)), "_shared_" + column)),
                        batch.valid(Work.ARRIVING, group),
                        keys,
                        keys,
                        scope,
                        compared.isEmpty() ? StoredRows.LOAD : Sql.names(compared),
                        batch.valid(Work.ARRIVING, columns),
                        Sql.all(
                                group,
                                column -> batch.folded(column, Sql.qualified("w", column)) + " IS NOT DISTINCT FROM "
                                        + Sql.qualified("s", "_shared_" + column)),
                        keys,
                        scope,
                        keys,
                        latestFirst(batch, true)));
    }

    RowCheck conflict() {
        String mend = dataset.is(ObjectKind.DICTIONARY)
                        || dataset.is(ObjectKind.TRANSLATION)
                        || dataset.is(ObjectKind.NUMBERS)
                ? "Keep one of the duplicate entries."
                : "Mend the rows, or check that 'key' names all that tells rows apart"
                        + (work.has(Field.TIME) ? "." : ", or say with 'changed_at' which row is later.");
        return RowCheck.error(
                "false",
                List.of(),
                String.join(", ", dataset.key()),
                dataset.key(),
                "is a duplicate key: it conflicts with another row that has the same key"
                        + (work.has(Field.TIME) ? " and time" : "") + " but other values",
                mend,
                false);
    }
}
