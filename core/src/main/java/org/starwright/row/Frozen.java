package org.starwright.row;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** The working rows in which a computed column keeps its stored value. */
record Frozen(String condition, String value, Set<String> reads) {
    static Optional<Frozen> of(RunContext context, Batch batch, Field field, SqlType type) {
        Dataset dataset = batch.dataset();
        Work work = batch.work();
        String name = field.name();
        Optional<StoredColumn> stored = batch.before().flatMap(rows -> rows.findObserved(name));
        if (field.isFrozen()) {
            boolean sameLookup = stored.filter(column -> column.origin().equals(field.matching()))
                    .isPresent();
            if (sameLookup
                    && !dataset.key().isEmpty()
                    && !dataset.closure(dataset.key()).contains(name)) {
                return Optional.of(byKey(context, batch, stored.orElseThrow(), type));
            }
            return sameLookup ? was(context, work, name, type, "NOT " + Work.ARRIVING) : Optional.empty();
        }
        boolean identifies = name.equals(Field.TIME) || (dataset.key().contains(name) && !dataset.is(ObjectKind.FACT));
        if (identifies || !batch.canRecompute(name)) {
            return was(context, work, name, type, "NOT " + Work.ARRIVING);
        }
        boolean looksAtNow = field.candidates().stream().anyMatch(candidate -> candidate.at() == null);
        return looksAtNow && dataset.is(ObjectKind.DIMENSION)
                ? was(context, work, name, type, Work.MENDED)
                : Optional.empty();
    }

    private static Optional<Frozen> was(RunContext context, Work work, String name, SqlType type, String rows) {
        String was = Work.was(name);
        return work.has(was)
                ? Optional.of(new Frozen(
                        rows, context.convert(Sql.name(was), work.type(was), type), Set.of(was, Work.ORIGIN)))
                : Optional.empty();
    }

    /** A correction that arrives for a stored row keeps that row's value too. */
    private static Frozen byKey(RunContext context, Batch batch, StoredColumn column, SqlType type) {
        StoredRows before = batch.before().orElseThrow();
        Work work = batch.work();
        List<String> key = batch.dataset().key();
        String alias = Sql.name("_first_" + column.name());
        String present = "_present_" + column.name();
        String first = "_first_" + column.name();
        String join = "LEFT JOIN (SELECT true AS _present, %s AS _value, %s FROM %s s) %s ON %s"
                .formatted(
                        Sql.name(column.name()),
                        Sql.list(
                                key,
                                part -> Sql.as(
                                        batch.folded(
                                                part,
                                                context.convert(
                                                        Sql.name(part),
                                                        before.find(part)
                                                                .orElseThrow()
                                                                .type(),
                                                        work.type(part))),
                                        "_key_" + part)),
                        work.hold(
                                "frozen",
                                before.observed(Stream.concat(key.stream(), Stream.of(column.name()))
                                        .toList())),
                        alias,
                        Sql.all(
                                key,
                                part -> batch.folded(part, Sql.qualified("w", part)) + " IS NOT DISTINCT FROM "
                                        + Sql.qualified(alias, "_key_" + part)));
        work.add(
                new Work.Layer(
                        Map.of(
                                present,
                                alias + "._present IS NOT NULL",
                                first,
                                context.convert(alias + "._value", column.type(), type)),
                        new LinkedHashSet<>(key),
                        join,
                        null),
                Map.of(present, SqlType.BOOLEAN, first, type));
        return new Frozen(Sql.name(present), Sql.name(first), Set.of(present, first));
    }

    /** The same check, for the other rows alone. */
    RowCheck exempt(RowCheck check) {
        return RowCheck.error(
                "NOT (%s) AND %s".formatted(condition, check.condition()),
                Stream.concat(reads.stream(), check.reads().stream()).toList(),
                check.column(),
                check.shown(),
                check.reason(),
                check.mend(),
                check.waitsForOthers());
    }
}
