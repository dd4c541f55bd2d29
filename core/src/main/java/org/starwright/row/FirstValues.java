package org.starwright.row;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.plan.Dataset;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/** Finds the stored value of a lookup that is never refreshed, also for a row that arrives again. */
final class FirstValues {
    private final RunContext context;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final StoredRows before;
    private final StoredColumn column;
    private final SqlType type;
    private final String alias;

    FirstValues(RunContext context, Batch batch, StoredColumn column, SqlType type) {
        this.context = context;
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
        this.before = batch.before().orElseThrow();
        this.column = column;
        this.type = type;
        this.alias = Sql.name("_first_" + column.name());
    }

    Frozen frozen() {
        String present = "_present_" + column.name();
        String first = "_first_" + column.name();
        boolean keyed = !dataset.key().isEmpty();
        work.add(
                new Work.Layer(
                        Map.of(
                                present,
                                alias + "._present IS NOT NULL",
                                first,
                                context.convert(alias + "._value", column.type(), type)),
                        new LinkedHashSet<>(keyed ? dataset.key() : List.of(Scratch.ROW)),
                        keyed ? joinByKey() : joinByValues(),
                        null),
                Map.of(present, SqlType.BOOLEAN, first, type));
        return new Frozen(Sql.name(present), Sql.name(first), Set.of(present, first));
    }

    private String asWorking(String name, StoredColumn stored) {
        return context.convert(Sql.name(name), stored.type(), work.type(name));
    }

    private String joinByKey() {
        List<String> key = dataset.key();
        return "LEFT JOIN (SELECT true AS _present, %s AS _value, %s FROM %s s) %s ON %s"
                .formatted(
                        Sql.name(column.name()),
                        Sql.list(
                                key,
                                part -> Sql.as(
                                        batch.folded(
                                                part,
                                                asWorking(
                                                        part, before.find(part).orElseThrow())),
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
    }

    private String joinByValues() {
        String was = Work.was(column.name());
        Stream<String> recomputed = Stream.of(was)
                .filter(work::has)
                .map(value -> "SELECT _row, %s FROM %s w WHERE NOT %s"
                        .formatted(Sql.name(value), work.select(List.of(value)), Work.ARRIVING));
        Scratch values = work.hold(
                "frozen",
                String.join(
                        " UNION ALL ",
                        Stream.concat(Stream.of(comeAgain()), recomputed).toList()));
        return "LEFT JOIN (SELECT true AS _present, * FROM %s) %s ON %2$s._row = w._row".formatted(values, alias);
    }

    /** Without a key a row is known by its values and, if appended, its file. Identical rows pair off in order. */
    private String comeAgain() {
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        for (String name : batch.layout().kept()) {
            batch.layout()
                    .sourceOf(name)
                    .flatMap(source -> before.findInput(name, source))
                    .ifPresent(input -> chosen.put(name, input));
        }
        String files = "true";
        if (dataset.isAppended()) {
            before.find(StoredRows.BATCH).ifPresent(file -> chosen.put(file.name(), file));
            files = chosen.containsKey(StoredRows.BATCH)
                            && !batch.rewrittenBatches().isEmpty()
                    ? "_batch IN (" + Sql.list(batch.rewrittenBatches(), String::valueOf) + ")"
                    : "false";
        }
        List<String> known = List.copyOf(chosen.keySet());
        String typed = Sql.list(
                Stream.concat(
                                chosen.entrySet().stream()
                                        .map(input ->
                                                Sql.as(asWorking(input.getKey(), input.getValue()), input.getKey())),
                                Stream.of("_value", "_order"))
                        .toList(),
                value -> value);
        chosen.put("_value", column);
        chosen.put(
                "_order",
                before.find(Work.ORDINAL)
                        .or(() -> before.find(dataset.surrogate()))
                        .orElse(column));
        String twins = known.isEmpty() ? "" : "PARTITION BY " + Sql.names(known);
        return """
                SELECT a._row, s._value
                FROM (SELECT *, row_number() OVER (%1$s ORDER BY _row) AS _twin FROM %2$s w WHERE %3$s AND %4$s) a
                JOIN (SELECT *, row_number() OVER (%1$s ORDER BY _order) AS _twin FROM (SELECT %5$s FROM (%6$s) s) s WHERE %4$s) s
                ON %7$s AND a._twin = s._twin""".formatted(
                        twins,
                        work.select(known),
                        Work.ARRIVING,
                        files,
                        typed,
                        before.select(chosen, before.isCurrent()),
                        Sql.same("a", "s", known));
    }
}
