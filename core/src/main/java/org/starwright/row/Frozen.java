package org.starwright.row;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.model.Derivation;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.StoredColumn;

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
            if (sameLookup && !dataset.closure(dataset.key()).contains(name)) {
                return Optional.of(new FirstValues(context, batch, stored.orElseThrow(), type).frozen());
            }
            return sameLookup ? was(context, work, name, type, "NOT " + Work.ARRIVING) : Optional.empty();
        }
        boolean identifies = name.equals(Field.TIME) || (dataset.key().contains(name) && !dataset.is(ObjectKind.FACT));
        if (dataset.key().contains(name) && batch.mendsKeys()) {
            return withoutKey(context, batch, field, type);
        }
        if (identifies || !batch.canRecompute(name)) {
            return was(context, work, name, type, "NOT " + Work.ARRIVING);
        }
        boolean looksAtNow = field.candidates().stream().anyMatch(candidate -> candidate.at() == null);
        return looksAtNow && dataset.is(ObjectKind.DIMENSION)
                ? was(context, work, name, type, Work.MENDED)
                : Optional.empty();
    }

    /** A stored row keeps its key where it would now have none, or where what that was made of has been erased. */
    private static Optional<Frozen> withoutKey(RunContext context, Batch batch, Field field, SqlType type) {
        List<String> needed = Stream.concat(
                        Stream.of(Deriver.computed(field)),
                        batch.dataset().closure(List.of(field.name())).stream()
                                .flatMap(column -> Stream.ofNullable(
                                        batch.dataset().fields().get(column)))
                                .flatMap(part -> part.spec().derivation() instanceof Derivation.Translate translate
                                        ? Stream.of(part.workingName(
                                                translate.column().text()))
                                        : Stream.empty()))
                .toList();
        String rows =
                "NOT %s AND %s".formatted(Work.ARRIVING, Sql.any(needed, column -> Sql.name(column) + " IS NULL"));
        return was(context, batch.work(), field.name(), type, rows)
                .map(frozen -> new Frozen(
                        rows,
                        frozen.value,
                        new LinkedHashSet<>(Stream.concat(frozen.reads.stream(), needed.stream())
                                .toList())));
    }

    private static Optional<Frozen> was(RunContext context, Work work, String name, SqlType type, String rows) {
        String was = Work.was(name);
        return work.has(was)
                ? Optional.of(new Frozen(
                        rows, context.convert(Sql.name(was), work.type(was), type), Set.of(was, Work.ORIGIN)))
                : Optional.empty();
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
