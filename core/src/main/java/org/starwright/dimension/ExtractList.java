package org.starwright.dimension;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.model.Deletes;
import org.starwright.model.Derivation;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.UserSql;
import org.starwright.row.Batch;
import org.starwright.row.Portion;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.PrivateSchema;
import org.starwright.state.TableWriter;
import org.starwright.store.DeleteGuard;

/** The times of the extracts that a dimension has seen, each with its size and whether its absences can be trusted. */
final class ExtractList {
    private static final List<Column> COLUMNS = List.of(
            new Column(Field.TIME, SqlType.TIMESTAMP),
            new Column("_members", SqlType.INTEGER),
            new Column("_suspended", SqlType.BOOLEAN));

    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Dataset dataset;
    private final TableName table;
    private final TableWriter writer;

    ExtractList(RunContext context, Batch batch, ObjectState state) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.dataset = batch.dataset();
        this.table = PrivateSchema.tableOf(state.name, "extracts");
        this.writer = context.journal().writer(state.name, table);
        if (!writer.exists()) {
            writer.create(COLUMNS);
        }
    }

    private boolean deletesMissing() {
        return dataset.loading().deletes() instanceof Deletes.Missing;
    }

    /**
     * A condition that leaves out the rows of a file whose extract has been supplied again under another name. Files of
     * one time that hold mostly different members are parts of one extract instead.
     */
    String withoutSupersededFiles(String sent) {
        if (batch.portions().stream().map(Portion::load).distinct().count() < 2) {
            return "true";
        }
        return "(_time, _batch) NOT IN (SELECT _time, _batch FROM %s)"
                        .formatted(batch.work().hold("superseded", """
                SELECT _time, _batch
                FROM (SELECT _time, _batch, max(_load) OVER (PARTITION BY _time, %s) > _load AS _sent_again FROM %s w WHERE _time IS NOT NULL) w
                GROUP BY _time, _batch HAVING count(*) FILTER (WHERE _sent_again) * 2 >= count(*)""".formatted(Sql.names(dataset.key()), sent)))
                + " OR _time IS NULL";
    }

    /** Lists the arriving extracts, and returns them, each also with the {@code _former_members} of the one it replaces. */
    Scratch add(Scratch sent) {
        List<Integer> unparsed = IntStream.range(0, batch.portions().size())
                .filter(part -> batch.unparsedRows(part) > 0)
                .boxed()
                .toList();
        Scratch times = batch.work().hold("extracts", """
                WITH arriving AS (
                    SELECT _time, count(*) AS _members, bool_or(%1$s OR %2$s OR _part IN (SELECT _part FROM %3$s WHERE _time IS NULL)) AS _suspended
                    FROM %3$s WHERE _time IS NOT NULL GROUP BY _time
                    %4$s
                )
                SELECT a._time, sum(a._members) AS _members, bool_or(a._suspended) AS _suspended, max(e._members) AS _former_members
                FROM arriving a LEFT JOIN %5$s e ON e._time = a._time GROUP BY a._time""".formatted(
                        batch.lacksKey(), Sql.any(unparsed, part -> "_part = " + part), sent, emptyExtracts(), table));
        if (deletesMissing()) {
            engine.query("SELECT _time FROM " + times + " WHERE _suspended ORDER BY 1")
                    .forEach(row -> context.warn(
                            "%s: the extract of %s deletes nothing, since it has a rejected row whose key cannot be read."
                                    .formatted(dataset.name(), row.text(0))));
        }
        String columns = Sql.names(Column.names(COLUMNS));
        writer.synchronize(
                List.of(Field.TIME),
                Column.names(COLUMNS),
                "(SELECT %1$s FROM %2$s UNION ALL SELECT %1$s FROM %3$s WHERE _time NOT IN (SELECT _time FROM %2$s))"
                        .formatted(columns, times, table));
        return times;
    }

    /** A file without rows is an extract too, where its name alone tells its time. */
    private String emptyExtracts() {
        Field time = Objects.requireNonNull(dataset.fields().get(Field.TIME));
        StringBuilder selects = new StringBuilder();
        for (int i = 0; i < batch.portions().size(); i++) {
            Portion portion = batch.portions().get(i);
            if (batch.staged().partSizes().get(i) + batch.unparsedRows(i) > 0 || !deletesMissing()) {
                continue;
            }
            if (portion.reading() != Portion.Reading.AGAIN
                    && !context.settings().allowDeletes()) {
                throw StarwrightException.data(
                        dataset.position(),
                        "%s: the extract %s is empty, which would delete every member. It may have been cut off."
                                .formatted(dataset.name(), portion.part().label()),
                        "Supply the whole extract, or run with --allow-deletes if they are really gone. Nothing was changed.");
            }
            if (Set.of(Field.FILE).containsAll(time.workingReads())
                    && time.spec().derivation() instanceof Derivation.Expression expression) {
                selects.append(
                        " UNION ALL SELECT * FROM (SELECT TRY_CAST(%s AS TIMESTAMP) AS t, 0, false FROM (SELECT %s AS _file) f) e WHERE t IS NOT NULL"
                                .formatted(
                                        engine.dialect().attempt(UserSql.text(expression.sql())),
                                        Sql.literal(portion.baseName())));
            } else {
                context.warn("%s: the extract %s is empty, so it has no snapshot_at and deletes nothing."
                        .formatted(dataset.name(), portion.part().label()));
            }
        }
        return selects.toString();
    }

    String latest() {
        return Sql.cast(
                Sql.literal(engine.row("SELECT coalesce(max(_time), %s) FROM %s".formatted(Validity.END, table))
                        .text(0)),
                SqlType.TIMESTAMP);
    }

    /** A relation of the arriving extracts and the one after each, as {@code _time} and {@code _arrives}. */
    String withSuccessors(Scratch arriving) {
        return """
                (SELECT _time, _arrives FROM (
                    SELECT *, lag(_arrives) OVER (ORDER BY _time) AS _follows
                    FROM (SELECT _time, _time IN (SELECT _time FROM %s) AS _arrives FROM %s) e
                ) e WHERE _arrives OR _follows)""".formatted(arriving, table);
    }

    /** A relation of each {@code _extract} and the first from it on whose absences can be trusted. */
    String trusted() {
        return "(SELECT _time AS _extract, min(CASE WHEN NOT _suspended THEN _time END) OVER (ORDER BY _time DESC) AS _trusted_from FROM %s)"
                .formatted(table);
    }

    /** Stops at an arriving extract that lacks most of the one before it, or of the one that it replaces. */
    void guard(Scratch arriving, Scratch observed) {
        if (!deletesMissing()) {
            return;
        }
        for (Row row :
                engine.query("""
                WITH absences AS (
                    SELECT _time, count(*) AS _absent
                    FROM (SELECT _time, _state, lag(_state) OVER (PARTITION BY %1$s ORDER BY _time, _sequence) AS _before FROM %2$s) o
                    WHERE _state = %3$s AND _before IS NOT NULL GROUP BY _time
                )
                SELECT a._time, o._absent, e._earlier, a._former_members - a._members, a._former_members
                FROM %4$s a JOIN (SELECT _time, lag(_members) OVER (ORDER BY _time) AS _earlier FROM %5$s) e ON e._time = a._time
                LEFT JOIN absences o ON o._time = a._time
                WHERE NOT a._suspended AND a._former_members IS DISTINCT FROM a._members
                ORDER BY 1""".formatted(Sql.names(dataset.key()), observed, Observations.ABSENT, arriving, table))) {
            String extract = "the extract of " + row.text(0) + " in " + DeleteGuard.source(batch);
            DeleteGuard.check(context, dataset, extract, row.number(1), row.number(2), false);
            DeleteGuard.check(context, dataset, extract, Math.max(0, row.number(3)), row.number(4), false);
        }
    }
}
