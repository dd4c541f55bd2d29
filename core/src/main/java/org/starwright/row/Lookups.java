package org.starwright.row;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Computes a lookup column. Each candidate becomes a map with at most one entry for a row, so no row is ever added. */
final class Lookups {
    private static final long LARGE_TARGET = 100_000;
    private static final long FEW_PER_ENTRY = 4;

    private final RunContext context;
    private final Engine engine;
    private final Work work;
    private final Neighbours neighbours;
    private final Field field;
    private final String subject;

    /**
     * One candidate, joined.
     *
     * @param ambiguous SQL that holds where its matches disagree; null if they never do
     */
    private record Found(
            String join,
            String value,
            SqlType type,
            String applies,
            @Nullable String ambiguous,
            List<String> matchedOn) {}

    Lookups(RunContext context, Dataset dataset, Work work, Neighbours neighbours, Field field) {
        this.context = context;
        this.engine = context.engine();
        this.work = work;
        this.neighbours = neighbours;
        this.field = field;
        this.subject = dataset.name() + "." + field.name();
    }

    void add(Derivation.Lookup lookup, List<RowCheck> checks) {
        List<Found> found = IntStream.range(0, lookup.candidates().size())
                .mapToObj(this::find)
                .toList();
        SqlType type = found.stream()
                .map(Found::type)
                .reduce((left, right) -> left.widest(right).orElse(SqlType.TEXT))
                .orElseThrow();
        StringBuilder value = new StringBuilder("CASE");
        StringBuilder ambiguous = new StringBuilder("CASE");
        for (Found candidate : found) {
            String unclear = candidate.ambiguous() == null ? "false" : candidate.ambiguous();
            String chosen = lookup.firstValue()
                    ? candidate.applies()
                    : "%s AND (%s IS NOT NULL OR %s)".formatted(candidate.applies(), candidate.value(), unclear);
            value.append(
                    " WHEN %s THEN %s".formatted(chosen, context.convert(candidate.value(), candidate.type(), type)));
            ambiguous.append(" WHEN %s THEN %s".formatted(chosen, unclear));
        }
        boolean plain = found.size() == 1 && found.get(0).applies().equals("true");
        String flag = "_ambiguous_" + field.name();
        work.add(
                Deriver.layer(
                        field,
                        Map.of(
                                Deriver.computed(field),
                                plain ? found.get(0).value() : value + " END",
                                flag,
                                ambiguous + " END"),
                        List.of(),
                        found.stream().map(Found::join).collect(Collectors.joining(" "))),
                Map.of(Deriver.computed(field), type, flag, SqlType.BOOLEAN));
        List<String> shown = found.stream()
                .filter(candidate -> candidate.ambiguous() != null)
                .flatMap(candidate -> candidate.matchedOn().stream())
                .distinct()
                .toList();
        if (found.stream().anyMatch(candidate -> candidate.ambiguous() != null)) {
            checks.add(RowCheck.error(
                    Sql.name(flag),
                    List.of(flag),
                    field.name(),
                    shown,
                    "matches several rows with different values of "
                            + Sql.list(
                                    lookup.candidates(),
                                    candidate -> candidate.target().toString()),
                    "Say which to use with take: first or last (and an order_by that leaves no tie), sum, count, min, max or avg, or narrow it with 'where'.",
                    true));
        }
    }

    private Found find(int index) {
        Derivation.Candidate candidate = field.candidates().get(index);
        LookupTarget target = neighbours.target(candidate.target().object());
        Matching matching = new Matching(context, field, index, target, column -> work.type(field.workingName(column)));
        String rows = filtered(candidate, target, matching.rows(field.needs().get(index)));
        SqlType type = resultType(
                candidate,
                target.type(new Located(
                        candidate.target().column(), candidate.target().position())));
        List<String> keys;
        List<String> ours;
        String from = rows + " that";
        if (matching.isByEquality()) {
            keys = candidate.pairs().stream()
                    .map(pair -> matching.theirs(pair, "that"))
                    .toList();
            ours = candidate.pairs().stream()
                    .map(pair -> matching.ours(pair, "w") + " = ")
                    .toList();
        } else {
            List<String> own = matching.ownColumns();
            keys = own.stream().map(column -> Sql.qualified("this", column)).toList();
            ours = own.stream()
                    .map(column -> Sql.qualified("w", column) + " IS NOT DISTINCT FROM ")
                    .toList();
            from = "(SELECT DISTINCT %s FROM %s w) this %s"
                    .formatted(
                            own.isEmpty()
                                    ? "1"
                                    : Sql.list(own, column -> Sql.as(Sql.name(field.workingName(column)), column)),
                            work.select(own.stream().map(field::workingName).toList()),
                            matching.join(from));
        }
        boolean single = matching.isOnKey()
                && (candidate.take() == null || !candidate.orderBy().isEmpty());
        String map = map(candidate, keys, from, type, single);
        boolean ambiguous = false;
        if (single && matching.isByEquality() && isMuchLarger(target)) {
            // The few entries that are needed are found once, since each use of the column would search for them again.
            String own = "(SELECT DISTINCT %s FROM %s w)"
                    .formatted(Sql.names(field.workingReads()), work.select(field.workingReads()));
            String wanted = Sql.all(IntStream.range(0, keys.size()).boxed().toList(), i -> ours.get(i) + "m._key" + i);
            map = hold(
                            index,
                            target,
                            "(SELECT m.* FROM %s m SEMI JOIN %s w ON %s)".formatted(map, rebound(own), wanted))
                    .name();
        } else if (!single || !matching.isByEquality()) {
            map = hold(index, target, map).name();
            ambiguous = !single && engine.count(map + " WHERE _ambiguous") > 0;
        }
        String alias = Sql.name("_lookup_" + index + "_" + field.name());
        String on = Sql.all(IntStream.range(0, keys.size()).boxed().toList(), i -> ours.get(i) + alias + "._key" + i);
        String applies = candidate.when() == null
                ? "true"
                : engine.dialect()
                        .attempt(Expressions.condition(
                                engine, candidate.when(), Deriver.readTypes(field, work), subject));
        return new Found(
                "LEFT JOIN %s %s ON %s".formatted(map, alias, on),
                alias + "._value",
                type,
                applies,
                ambiguous ? alias + "._ambiguous" : null,
                matching.ownColumns().stream().map(field::workingName).toList());
    }

    private boolean isMuchLarger(LookupTarget target) {
        return context.states().nextKey(target.name()) > Math.max(LARGE_TARGET, FEW_PER_ENTRY * work.size());
    }

    /** The rows, in which the field's own name stands for its source's value. */
    private String rebound(String rows) {
        return field.readsSource()
                ? "(SELECT *, %s FROM %s w)"
                        .formatted(Sql.as(Sql.name(Field.original(field.name())), field.name()), rows)
                : rows;
    }

    private String filtered(Derivation.Candidate candidate, LookupTarget target, String rows) {
        if (candidate.where() == null) {
            return rows;
        }
        Map<String, SqlType> columns = new LinkedHashMap<>();
        context.catalog()
                .sql()
                .columns(candidate.where(), subject)
                .forEach(column -> columns.put(column.text(), target.type(column)));
        return "(SELECT * FROM %s that WHERE %s)"
                .formatted(rows, Expressions.condition(engine, candidate.where(), columns, subject));
    }

    private SqlType resultType(Derivation.Candidate candidate, SqlType column) {
        Derivation.Take take = candidate.take();
        if (take == Derivation.Take.COUNT) {
            return SqlType.INTEGER;
        }
        if ((take != Derivation.Take.SUM && take != Derivation.Take.AVG) || column.is(SqlType.Kind.UNTYPED)) {
            return column;
        }
        if (!column.isNumber()) {
            throw StarwrightException.model(
                    candidate.target().position(),
                    "%s: take: %s needs numbers, and %s is %s."
                            .formatted(subject, take.name().toLowerCase(Locale.ROOT), candidate.target(), column),
                    "Declare that column's type, or choose another 'take'.");
        }
        return take == Derivation.Take.AVG
                ? SqlType.DOUBLE
                : column.is(SqlType.Kind.DECIMAL) ? SqlType.decimal(SqlType.MOST_DIGITS, column.scale()) : column;
    }

    /** One entry for each key: {@code _key0} and so on, {@code _value} and, unless it is single, {@code _ambiguous}. */
    private static String map(
            Derivation.Candidate candidate, List<String> keys, String from, SqlType type, boolean single) {
        List<String> names =
                IntStream.range(0, keys.size()).mapToObj(i -> "_key" + i).toList();
        String keyed = IntStream.range(0, keys.size())
                .mapToObj(i -> keys.get(i) + " AS " + names.get(i) + ", ")
                .collect(Collectors.joining());
        Derivation.Take take = candidate.take();
        boolean ordered = !single && (take == Derivation.Take.FIRST || take == Derivation.Take.LAST);
        String rank = !ordered
                ? "1"
                : "rank() OVER (PARTITION BY %s ORDER BY %s)"
                        .formatted(
                                keys.isEmpty() ? "1" : String.join(", ", keys),
                                Sql.list(
                                        candidate.orderBy(),
                                        column -> Sql.qualified("that", column.text())
                                                + (take == Derivation.Take.LAST ? " DESC" : "") + " NULLS LAST"));
        String matches = "(SELECT %s%s AS _value, %s AS _rank FROM %s)"
                .formatted(keyed, Sql.qualified("that", candidate.target().column()), rank, from);
        if (single) {
            return matches;
        }
        boolean mustAgree = take == null || ordered;
        String aggregate = take == null || ordered || type.is(SqlType.Kind.UNTYPED) ? "min" : take.name();
        return "(SELECT %s%s AS _value, %s AS _ambiguous FROM %s m WHERE _rank = 1%s)"
                .formatted(
                        names.stream().map(name -> name + ", ").collect(Collectors.joining()),
                        Sql.cast(aggregate + "(_value)", type),
                        mustAgree
                                ? "count(_value) > 0 AND (count(_value) < count(*) OR min(_value) <> max(_value))"
                                : "false",
                        matches,
                        names.isEmpty() ? "" : " GROUP BY " + String.join(", ", names));
    }

    private Scratch hold(int index, LookupTarget target, String map) {
        try {
            return work.hold(field.name(), "SELECT * FROM " + map + " m");
        } catch (EngineException refusal) {
            Derivation.Candidate candidate = field.candidates().get(index);
            List<Located> conditions = Stream.of(candidate.condition(), candidate.where())
                    .filter(Objects::nonNull)
                    .toList();
            if (conditions.isEmpty() || !(refusal.blamesTheSql() || refusal.blamesAValue())) {
                throw refusal;
            }
            Map<String, SqlType> columns = new LinkedHashMap<>();
            Deriver.readTypes(field, work).forEach((column, type) -> columns.put("this." + column, type));
            field.needs()
                    .get(index)
                    .columns()
                    .forEach(column -> columns.put("that." + column.text(), target.type(column)));
            Located sql = new Located(
                    String.join("\" where \"", Located.texts(conditions)),
                    conditions.get(0).position());
            throw Expressions.refused(sql, columns, subject, refusal);
        }
    }
}
