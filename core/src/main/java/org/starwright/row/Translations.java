package org.starwright.row;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.plan.Field;
import org.starwright.plan.SourceSystem;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Computes a translated column. Each distinct value is matched once, however many rows hold it. */
final class Translations {
    private final RunContext context;
    private final Batch batch;
    private final Work work;
    private final Neighbours neighbours;
    private final Field field;
    private final Derivation.Translate translate;
    private final String input;
    private final SourceSystem system;
    private final @Nullable NumberedInput numbered;

    Translations(RunContext context, Batch batch, Neighbours neighbours, Field field, Derivation.Translate translate) {
        this.context = context;
        this.batch = batch;
        this.work = batch.work();
        this.neighbours = neighbours;
        this.field = field;
        this.translate = translate;
        this.input = field.workingName(translate.column().text());
        this.system = SourceSystem.of(field);
        this.numbered = work.numbered().get(input);
    }

    /** The value, in the rows that have it as a text. */
    private String value() {
        return numbered != null
                ? Sql.qualified("w", numbered.rest())
                : context.convert(Sql.qualified("w", input), work.type(input), SqlType.TEXT);
    }

    private String system() {
        return system.varies() ? Sql.qualified("w", Field.system(field.name())) : system.common();
    }

    private Set<String> reads() {
        Set<String> reads = new LinkedHashSet<>(numbered == null ? List.of(input) : numbered.columns());
        if (system.varies()) {
            reads.add(Field.system(field.name()));
        }
        return reads;
    }

    private boolean hasTexts() {
        return numbered == null || !numbered.whole();
    }

    void add(List<RowCheck> checks) {
        String dictionary = translate.dictionary().text();
        LookupTarget master = neighbours.target(dictionary);
        Located code = new Located("code", translate.dictionary().position());
        Located taken = translate.take() == null ? code : translate.take();
        boolean keeps = translate.take() == null && translate.unmatched() == Derivation.Unmatched.KEEP;
        SqlType type = keeps ? SqlType.TEXT : master.type(taken);
        boolean givesCode =
                taken.text().equals(code.text()) && master.type(code).equals(SqlType.TEXT);
        String result =
                givesCode ? "c.code" : context.convert(Sql.qualified("m", taken.text()), master.type(taken), type);
        String masterJoin = "LEFT JOIN (%s) m ON %s = c.code"
                .formatted(
                        master.current().apply(new LinkedHashSet<>(List.of("code", taken.text()))),
                        context.convert("m.code", master.type(code), SqlType.TEXT));
        Scratch map = work.hold("codes", """
                SELECT c.value AS _value, c.system AS _system, c.number AS _number, c.row_count AS _rows,
                    c.code IS NULL AS _unmatched, %s AS _result
                FROM (%s) c %s
                WHERE c.value IS NOT NULL""".formatted(
                        keeps ? "coalesce(" + result + ", c.value)" : result,
                        neighbours.codes(dictionary, distinctValues().name()),
                        givesCode ? "" : masterJoin));
        work.translated(field.name(), map);
        String unmatched = "_unmatched_" + field.name();
        Map<String, String> joins = joins(map);
        UnaryOperator<String> found =
                column -> "coalesce(" + Sql.list(joins.keySet(), alias -> alias + "." + column) + ", NULL)";
        work.add(
                new Work.Layer(
                        Map.of(Deriver.computed(field), found.apply("_result"), unmatched, found.apply("_unmatched")),
                        reads(),
                        String.join(" ", joins.values()),
                        null),
                Map.of(Deriver.computed(field), type, unmatched, SqlType.BOOLEAN));
        boolean allMatch = context.engine().count(map + " WHERE _unmatched") == 0;
        Set<String> whollyMatched = context.tally(batch.dataset().name()).whollyMatched;
        whollyMatched.remove(field.name());
        if (allMatch && batch.before().isEmpty()) {
            whollyMatched.add(field.name());
        }
        if (translate.unmatched() == Derivation.Unmatched.REJECT && !allMatch) {
            checks.add(RowCheck.error(
                    Sql.name(unmatched),
                    List.of(unmatched),
                    field.name(),
                    List.of(input),
                    "is not in the dictionary " + dictionary + " (unmatched: reject)",
                    "Add it to the dictionary's translation.",
                    true));
        }
    }

    private Scratch distinctValues() {
        List<String> selects = new ArrayList<>();
        if (hasTexts()) {
            selects.add(
                    "SELECT %s AS value, %s AS system, CAST(NULL AS BIGINT) AS number, count(*) AS row_count FROM %s w GROUP BY 1%s"
                            .formatted(value(), system(), work.select(reads()), system.varies() ? ", 2" : ""));
        }
        if (numbered != null) {
            selects.add("""
                    SELECT l.text AS value, n.system, l.number, n.row_count
                    FROM (SELECT %s AS number, %s AS system, count(*) AS row_count FROM %s w GROUP BY 1%s) n JOIN %s l ON l.number = n.number""".formatted(
                            Sql.name(numbered.number()),
                            system(),
                            work.select(reads()),
                            system.varies() ? ", 2" : "",
                            numbered.lexicon().relation()));
        }
        return work.hold("values", String.join(" UNION ALL ", selects));
    }

    /** The joins to the map, by their aliases. */
    private Map<String, String> joins(Scratch map) {
        Map<String, String> joins = new LinkedHashMap<>();
        if (numbered != null) {
            String alias = Sql.name("_numbered_" + field.name());
            // An inner join on small numbers needs no hashing, so the rows without a number get an entry too.
            String join = system.varies()
                    ? "LEFT JOIN %1$s %2$s ON %2$s._number = %3$s"
                    : "JOIN (SELECT _number, _result, _unmatched FROM %1$s WHERE _number > 0 UNION ALL SELECT 0, NULL, NULL) %2$s ON %2$s._number = coalesce(%3$s, 0)";
            joins.put(alias, join.formatted(map, alias, Sql.qualified("w", numbered.number())) + sameSystem(alias));
        }
        if (hasTexts()) {
            String alias = Sql.name("_translation_" + field.name());
            joins.put(
                    alias,
                    "LEFT JOIN (SELECT * FROM %1$s WHERE _number IS NULL) %2$s ON %2$s._value = %3$s"
                                    .formatted(map, alias, value())
                            + sameSystem(alias));
        }
        return joins;
    }

    private String sameSystem(String alias) {
        return system.varies() ? " AND %s._system IS NOT DISTINCT FROM %s".formatted(alias, system()) : "";
    }
}
