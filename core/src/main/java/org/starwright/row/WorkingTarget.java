package org.starwright.row;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.model.Dimension;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** Lets a dataset that is not stored yet be looked up: its arriving rows, laid over its stored ones. */
public final class WorkingTarget {
    private final RunContext context;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final @Nullable Scratch setAside;

    private WorkingTarget(RunContext context, Batch batch, @Nullable Scratch setAside) {
        this.context = context;
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.setAside = setAside;
    }

    /**
     * The batch as a lookup sees it.
     *
     * @param setAside rows already found bad
     */
    public static LookupTarget of(RunContext context, Batch batch, @Nullable Scratch setAside) {
        WorkingTarget target = new WorkingTarget(context, batch, setAside);
        Map<String, SqlType> types = new LinkedHashMap<>(batch.work().types());
        if (target.dataset.is(ObjectKind.DIMENSION)) {
            types.put(target.dataset.surrogate(), SqlType.INTEGER);
        }
        return new LookupTarget(
                target.dataset.name(),
                types,
                target::current,
                target::versions,
                target.key(),
                target.dataset.ignoresCase());
    }

    private List<String> key() {
        return dataset.key().stream().allMatch(work::has) ? dataset.key() : List.of();
    }

    private String partition() {
        return Sql.list(key(), column -> batch.folded(column, Sql.name(column)));
    }

    private String rows(Collection<String> columns, String origins) {
        List<String> wanted = Stream.of(
                        columns.stream(),
                        key().stream(),
                        Stream.of(
                                Staged.MISFIT,
                                StoredRows.BATCH,
                                StoredRows.LOAD,
                                Field.WHERE,
                                Field.TIME,
                                Field.DELETED))
                .flatMap(Function.identity())
                .filter(work::has)
                .toList();
        List<String> conditions = new ArrayList<>(List.of(origins, Staged.MISFIT + " IS NULL"));
        if (work.has(Field.WHERE)) {
            conditions.add(
                    Screening.appliesTo(batch, Field.WHERE).equals("true")
                            ? Field.WHERE
                            : "(%s OR NOT %s)".formatted(Field.WHERE, Work.ARRIVING));
        }
        if (work.has(Field.DELETED) && dataset.is(ObjectKind.DIMENSION)) {
            conditions.add("NOT (%s AND coalesce(%s, false))".formatted(Work.ARRIVING, Field.DELETED));
        }
        if (setAside != null) {
            conditions.add("_row NOT IN (SELECT _row FROM %s WHERE %s)".formatted(setAside, Work.ARRIVING));
        }
        return "(SELECT * FROM %s w WHERE %s)".formatted(work.select(wanted), String.join(" AND ", conditions));
    }

    private String current(Collection<String> columns) {
        String working = amongWorkingRows(columns);
        if (!batch.refresh().rows() || batch.refresh().allRows()) {
            return working;
        }
        // Only the affected rows are at hand. The others are as they are stored.
        StoredRows before = batch.before().orElseThrow();
        return "SELECT * FROM (%s) w UNION ALL SELECT %s FROM (%s) s ANTI JOIN (SELECT * FROM %s w WHERE %s) w ON %s"
                .formatted(
                        working,
                        Sql.list(
                                columns,
                                column -> context.convert(
                                        Sql.qualified("s", column),
                                        before.find(column).orElseThrow().type(),
                                        work.type(column))),
                        before.select(
                                Stream.concat(columns.stream(), key().stream()).toList()),
                        work.select(key()),
                        Work.REFRESHED,
                        Sql.equal("s", "w", key()));
    }

    private String amongWorkingRows(Collection<String> columns) {
        String rows = rows(columns, "NOT " + Work.MENDED);
        if (!key().isEmpty() && work.repeats(key(), dataset.ignoresCase())) {
            rows =
                    "(SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY %s ORDER BY %s) AS _place FROM %s w) w WHERE _place = 1)"
                            .formatted(partition(), Repeats.latestFirst(batch, true) + ", _origin, _row", rows);
        }
        if (work.has(Field.DELETED) && !dataset.is(ObjectKind.DIMENSION)) {
            rows = "(SELECT * FROM %s w WHERE NOT (%s AND coalesce(%s, false)))"
                    .formatted(rows, Work.ARRIVING, Field.DELETED);
        }
        return dataset.is(ObjectKind.DIMENSION)
                ? withStoredValues(columns, rows)
                : "SELECT %s FROM %s w".formatted(Sql.names(columns), rows);
    }

    /** A stored member keeps its surrogate key and its fixed values. A new one gets the key that the store will give it. */
    private String withStoredValues(Collection<String> columns, String rows) {
        String surrogate = dataset.surrogate();
        ObjectState state = context.states().get(dataset.name());
        List<String> fixed = Located.texts(
                        ((Dimension) dataset.owner()).history().fixed())
                .stream()
                .filter(columns::contains)
                .filter(state::has)
                .toList();
        if (fixed.isEmpty() && !columns.contains(surrogate)) {
            return "SELECT %s FROM %s w".formatted(Sql.names(columns), rows);
        }
        boolean exists = batch.before().isPresent();
        String storedKey = exists ? Sql.qualified("s", surrogate) : Sql.cast("NULL", SqlType.INTEGER);
        String join = !exists
                ? ""
                : "LEFT JOIN (SELECT * FROM %s WHERE %s <> 0%s) s ON %s"
                        .formatted(
                                state.tableName(),
                                Sql.name(surrogate),
                                state.has(Validity.TO) ? " AND is_current" : "",
                                Sql.all(
                                        key(),
                                        column -> batch.folded(column, Sql.qualified("w", column)) + " = "
                                                + batch.folded(
                                                        column,
                                                        context.convert(
                                                                Sql.qualified("s", column),
                                                                state.type(column),
                                                                work.type(column)))));
        return "SELECT %s FROM %s w %s WHERE %s"
                .formatted(
                        Sql.list(
                                columns,
                                column -> Sql.as(
                                        column.equals(surrogate)
                                                ? "coalesce(%1$s, %2$s - 1 + row_number() OVER (PARTITION BY %1$s IS NULL ORDER BY %3$s))"
                                                        .formatted(
                                                                storedKey,
                                                                context.states().nextKey(dataset.name()),
                                                                Sql.qualified("w", key()))
                                                : fixed.contains(column)
                                                        ? "CASE WHEN s.is_inferred = false THEN %s ELSE %s END"
                                                                .formatted(
                                                                        context.convert(
                                                                                Sql.qualified("s", column),
                                                                                state.type(column),
                                                                                work.type(column)),
                                                                        Sql.qualified("w", column))
                                                        : Sql.qualified("w", column),
                                        column)),
                        rows,
                        join,
                        Sql.all(dataset.requiredKey(), column -> Sql.qualified("w", column) + " IS NOT NULL"));
    }

    /** Each row that a member has been seen with counts as a version. */
    private String versions(Collection<String> columns) {
        List<String> own = columns.stream()
                .filter(column -> !column.equals(Validity.FROM) && !column.equals(Validity.TO))
                .toList();
        String since = Work.was("_at");
        String arrivingAt = work.has(Field.TIME)
                ? Field.TIME
                : Sql.literal(context.settings().asOf());
        String at = work.has(since) ? "coalesce(%s, %s)".formatted(since, arrivingAt) : arrivingAt;
        String order = "(PARTITION BY %s ORDER BY %s, _origin DESC, _row)".formatted(partition(), at);
        return "SELECT %s, CASE WHEN row_number() OVER %s = 1 THEN %s ELSE %s END AS valid_from, coalesce(lead(%s) OVER %s, %s) AS valid_to FROM %s w"
                .formatted(
                        Sql.names(own),
                        order,
                        Validity.BEGINNING,
                        at,
                        at,
                        order,
                        Validity.END,
                        rows(Stream.concat(own.stream(), Stream.of(since)).toList(), "NOT " + Work.REFRESHED));
    }
}
