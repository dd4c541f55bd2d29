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
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Computes a translated column. Each distinct value is matched once, however many rows hold it. */
final class Translations {
    private final RunContext context;
    private final Work work;
    private final Neighbours neighbours;
    private final Field field;
    private final Derivation.Translate translate;
    private final String input;
    private final @Nullable NumberedInput numbered;

    Translations(RunContext context, Work work, Neighbours neighbours, Field field, Derivation.Translate translate) {
        this.context = context;
        this.work = work;
        this.neighbours = neighbours;
        this.field = field;
        this.translate = translate;
        this.input = field.workingName(translate.column().text());
        this.numbered = work.numbered().get(input);
    }

    /** The value, in the rows that have it as a text. */
    private String value() {
        return numbered != null
                ? Sql.qualified("w", numbered.rest())
                : context.convert(Sql.qualified("w", input), work.type(input), SqlType.TEXT);
    }

    private String system() {
        return translate.system() == null
                ? Sql.cast("NULL", SqlType.TEXT)
                : Sql.qualified("w", Field.system(field.name()));
    }

    private Set<String> reads() {
        return numbered == null ? field.workingReads() : new LinkedHashSet<>(numbered.columns());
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
                        distinctValues(dictionary),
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
        if (translate.unmatched() == Derivation.Unmatched.REJECT
                && context.engine().count(map + " WHERE _unmatched") > 0) {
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

    /** A SELECT of the values that the rows hold, with their codes. */
    private String distinctValues(String dictionary) {
        List<String> selects = new ArrayList<>();
        if (hasTexts()) {
            Scratch texts = work.hold(
                    "values",
                    "SELECT %s AS value, %s AS system, CAST(NULL AS BIGINT) AS number, count(*) AS row_count FROM %s w GROUP BY 1, 2"
                            .formatted(value(), system(), work.select(reads())));
            selects.add("SELECT value, system, number, row_count, code FROM (%s) t"
                    .formatted(neighbours.codes(dictionary, texts.name())));
        }
        if (numbered != null) {
            selects.add("""
                    SELECT l.text AS value, %s AS system, l.number, n.row_count, l.code
                    FROM (SELECT %s AS number, count(*) AS row_count FROM %s w GROUP BY 1) n JOIN %s l ON l.number = n.number""".formatted(
                            system(),
                            Sql.name(numbered.number()),
                            work.select(reads()),
                            numbered.lexicon().relation()));
        }
        return String.join(" UNION ALL ", selects);
    }

    /** The joins to the map, by their aliases. */
    private Map<String, String> joins(Scratch map) {
        Map<String, String> joins = new LinkedHashMap<>();
        if (numbered != null) {
            // An inner join on small numbers needs no hashing, so the rows without a number get an entry too.
            String alias = Sql.name("_numbered_" + field.name());
            joins.put(
                    alias,
                    "JOIN (SELECT _number, _result, _unmatched FROM %1$s WHERE _number > 0 UNION ALL SELECT 0, NULL, NULL) %2$s ON %2$s._number = coalesce(%3$s, 0)"
                            .formatted(map, alias, Sql.qualified("w", numbered.number())));
        }
        if (hasTexts()) {
            String alias = Sql.name("_translation_" + field.name());
            joins.put(
                    alias,
                    "LEFT JOIN (SELECT * FROM %1$s WHERE _number IS NULL) %2$s ON %2$s._value = %3$s"
                                    .formatted(map, alias, value())
                            + (translate.system() == null
                                    ? ""
                                    : " AND %s._system IS NOT DISTINCT FROM %s".formatted(alias, system())));
        }
        return joins;
    }
}
