package org.starwright.dimension;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.Misjudged;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.source.Part;
import org.starwright.source.Staged;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** A batch's working rows in the form of observations, without {@code _at}. */
final class Arrivals {
    private final RunContext context;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final ObjectState state;
    private final Observations observations;
    private final @Nullable Scratch spellings;
    private final @Nullable Scratch misjudged;

    Arrivals(RunContext context, Batch batch, ObjectState state, Observations observations) {
        this.context = context;
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.state = state;
        this.observations = observations;
        this.spellings = dataset.ignoresCase() ? settleSpellings() : null;
        this.misjudged = mayMendDeletions() ? findMisjudged() : null;
    }

    /** A deletion that was stored with its member's last values has its own only in what the model then tested. */
    private boolean mayMendDeletions() {
        return batch.refresh().pastRows()
                && Shape.mendsDeletions(dataset)
                && (observations.keptDeletedValues() || !batch.refresh().redefined());
    }

    private @Nullable Scratch findMisjudged() {
        Set<String> feeding = dataset.closure(List.of(Field.DELETED));
        String status = Work.was("_state");
        String known = Work.was("_known");
        return Misjudged.find(
                        context,
                        batch,
                        status + " = " + Observations.DELETED,
                        "%s AND %s >= %s"
                                .formatted(observations.hasValues(status), known, lastInput(feeding::contains)),
                        List.of(status, known))
                .orElse(null);
    }

    /** The load since which the observations have had all of these inputs. */
    private long lastInput(Predicate<String> among) {
        return observations.lateColumns().stream()
                .filter(column -> column.role() == StoredColumn.Role.INPUT && among.test(column.name()))
                .mapToLong(StoredColumn::since)
                .max()
                .orElse(0);
    }

    /** Whether the mend has made a deletion of a row, or taken one back. */
    boolean mendsDeletions() {
        return misjudged != null;
    }

    private String sameFolded(String left, String right) {
        return Sql.all(
                dataset.key(),
                column -> batch.folded(column, Sql.qualified(left, column)) + " IS NOT DISTINCT FROM "
                        + batch.folded(column, Sql.qualified(right, column)));
    }

    /** A key that ignores case keeps the spelling in which the dimension's own source first gave it. */
    private Scratch settleSpellings() {
        List<String> key = dataset.key();
        String folded = Sql.list(key, column -> batch.folded(column, Sql.name(column)));
        List<String> order =
                Stream.of(Field.TIME, Scratch.ROW).filter(work::has).toList();
        Scratch settled = work.hold("spellings", """
                WITH seen AS (
                    SELECT %1$s, 0 AS _order FROM %2$s o
                    UNION ALL
                    SELECT %1$s, row_number() OVER (ORDER BY %3$s) FROM %4$s w%6$s
                )
                SELECT %1$s FROM (SELECT *, row_number() OVER (PARTITION BY %5$s ORDER BY _order) AS _place FROM seen) s WHERE _place = 1""".formatted(
                Sql.names(key),
                observations.all(),
                Sql.names(order),
                batch.asStored(
                        batch.sent(Stream.concat(key.stream(), order.stream()).toList()), state, key, order),
                folded,
                batch.mendsKeys()
                        ? " UNION ALL SELECT %s, %s + _row FROM %s w WHERE %s"
                                .formatted(
                                        Sql.names(key),
                                        Observations.NEWEST,
                                        batch.asStored(work.select(key), state, key, List.of(Scratch.ROW, Work.ORIGIN)),
                                        Work.MENDED)
                        : ""));
        context.writer(state)
                .update(
                        state.identity,
                        key,
                        "(SELECT %s, %s FROM %s t JOIN %s s ON %s WHERE t.is_inferred AND NOT %s)"
                                .formatted(
                                        Sql.qualified("t", state.identity),
                                        Sql.qualified("s", key),
                                        state.tableName(),
                                        settled,
                                        sameFolded("t", "s"),
                                        Sql.same("t", "s", key)));
        return settled;
    }

    /** Stored rows, whose keys have their settled spellings unless they were translated again. */
    private String recomputed(Function<List<String>, String> rows, Map<String, String> facts) {
        String relation = observations(rows, facts);
        return batch.mendsKeys() ? respelt(relation) : relation;
    }

    private String respelt(String observed) {
        return respelt(
                observed,
                Stream.concat(observations.columns().stream(), Stream.of(Scratch.ROW, Staged.PART, StoredRows.BATCH))
                        .toList());
    }

    private String respelt(String relation, List<String> columns) {
        return spellings == null
                ? relation
                : "(SELECT %s FROM %s w JOIN %s s ON %s)"
                        .formatted(
                                Sql.list(
                                        columns,
                                        column -> Sql.qualified(dataset.key().contains(column) ? "s" : "w", column)),
                                relation,
                                spellings,
                                sameFolded("w", "s"));
    }

    private String time() {
        return work.has(Field.TIME) ? Field.TIME : Validity.BEGINNING;
    }

    private String orNull(String column) {
        return work.has(column) ? column : Sql.cast("NULL", SqlType.INTEGER);
    }

    private List<String> bookkeeping() {
        return Stream.concat(
                        Stream.of(
                                Scratch.ROW,
                                Staged.PART,
                                StoredRows.BATCH,
                                StoredRows.LOAD,
                                Field.TIME,
                                Field.CHANGED,
                                Field.DELETED,
                                Staged.DIGEST),
                        Observations.FACTS.stream().map(column -> Work.was(column.name())))
                .filter(work::has)
                .toList();
    }

    private String observations(Function<List<String>, String> rows, Map<String, String> facts) {
        return observations(rows, facts, observations.data());
    }

    /** The values outside {@code data} are null, and cost nothing. */
    private String observations(Function<List<String>, String> rows, Map<String, String> facts, List<String> data) {
        List<String> further = bookkeeping();
        Map<String, String> values = new HashMap<>(Map.of(
                Field.TIME,
                time(),
                Field.CHANGED,
                work.has(Field.CHANGED) ? Field.CHANGED : Sql.cast("NULL", SqlType.TIMESTAMP),
                "_at",
                Sql.cast("NULL", SqlType.TIMESTAMP),
                "_sequence",
                Long.toString(Observations.NEWEST),
                "_pinned",
                "false",
                Staged.DIGEST,
                orNull(Staged.DIGEST)));
        values.putAll(facts);
        observations.data().stream()
                .filter(column -> !data.contains(column))
                .forEach(column -> values.put(column, Sql.cast("NULL", state.type(column))));
        return "(SELECT %s, _row, _part, _batch FROM %s w)"
                .formatted(
                        observations.select("w", values),
                        batch.asStored(
                                rows.apply(Stream.of(data, further, batch.comparedWithStored())
                                        .flatMap(List::stream)
                                        .toList()),
                                state,
                                data,
                                further));
    }

    /** The valid rows from the source. They also have {@code _row}, {@code _part} and {@code _batch}. */
    String arriving() {
        return arriving(observations.data());
    }

    /** The same with just the key and these of the values. */
    String arriving(List<String> wanted) {
        List<String> data = observations.data().stream()
                .filter(column -> wanted.contains(column) || state.key.contains(column))
                .toList();
        String status = work.has(Field.DELETED)
                ? "CASE WHEN _deleted THEN %s ELSE %s END".formatted(Observations.DELETED, Observations.PRESENT)
                : Integer.toString(Observations.PRESENT);
        return respelt(observations(
                columns -> batch.valid(Work.ARRIVING, columns),
                Map.of("_state", status, "_known", knownByPart()),
                data));
    }

    /** A file from before a column was added says nothing of that column. */
    private String knownByPart() {
        StringBuilder cases = new StringBuilder();
        for (int i = 0; i < batch.portions().size(); i++) {
            Part part = batch.portions().get(i).part();
            int index = i;
            observations.lateColumns().stream()
                    .filter(column -> LateColumns.lacks(part, column))
                    .mapToLong(StoredColumn::since)
                    .min()
                    .ifPresent(since -> cases.append(" WHEN %s THEN %s".formatted(index, since - 1)));
        }
        return cases.isEmpty()
                ? Long.toString(state.loads + 1)
                : "CASE _part%s ELSE %s END".formatted(cases, state.loads + 1);
    }

    /** Every row that the source sent, as its key, {@code _time}, {@code _part}, {@code _batch} and {@code _load}. */
    String sent() {
        return keys(batch::sent);
    }

    /** The same for the valid rows alone, where a row without a date has the earliest time. */
    String validKeys() {
        return "(SELECT %s, %s AS _time, _load FROM %s w)"
                .formatted(Sql.names(dataset.key()), time(), keys(columns -> batch.valid(Work.ARRIVING, columns)));
    }

    private String keys(Function<List<String>, String> rows) {
        List<String> further = Stream.of(Staged.PART, StoredRows.BATCH, StoredRows.LOAD, Field.TIME)
                .filter(work::has)
                .toList();
        List<String> columns =
                Stream.concat(dataset.key().stream(), further.stream()).toList();
        return respelt(batch.asStored(rows.apply(columns), state, dataset.key(), further), columns);
    }

    /**
     * The latest rows of the members that are not deleted, where computing them again has changed something. Those of the
     * deleted ones are there too if it takes this run's mend or extracts to tell which is which.
     */
    String refreshed() {
        boolean onlyPresent = dataset.generates("is_deleted") && !dataset.hasSnapshots() && !mendsDeletions();
        String live = Work.was("_state") + (onlyPresent ? " = " + Observations.PRESENT : " IS NOT NULL");
        return recomputed(
                columns -> batch.valid(
                        "%s AND %s AND %s".formatted(Work.REFRESHED, live, batch.differsFromStored()), columns),
                Map.of(
                        "_state",
                        Integer.toString(Observations.PRESENT),
                        Field.CHANGED,
                        Work.was(Field.CHANGED),
                        Staged.DIGEST,
                        orNull(Work.was(Staged.DIGEST)),
                        "_known",
                        "CASE WHEN %1$s >= %2$s THEN %3$s ELSE %1$s END"
                                .formatted(Work.was("_known"), lastInput(column -> true), state.loads + 1)));
    }

    /** The stored observations, computed again from their inputs: those that have changed, or all. */
    String mended(boolean onlyChanged) {
        Map<String, String> facts = Observations.FACTS.stream()
                .collect(Collectors.toMap(Column::name, column -> orNull(Work.was(column.name()))));
        if (misjudged != null) {
            facts.put(
                    "_state",
                    "CASE WHEN w._row NOT IN (SELECT _row FROM %1$s) THEN %2$s WHEN %2$s = %3$s THEN %4$s ELSE %3$s END"
                            .formatted(misjudged, Work.was("_state"), Observations.DELETED, Observations.PRESENT));
        }
        return recomputed(
                columns -> "(SELECT * FROM %s w WHERE %s AND %s)"
                        .formatted(work.select(columns), Work.MENDED, onlyChanged ? batch.differsFromStored() : "true"),
                facts);
    }
}
