package org.starwright.row;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

    Translations(RunContext context, Work work, Neighbours neighbours, Field field) {
        this.context = context;
        this.work = work;
        this.neighbours = neighbours;
        this.field = field;
    }

    void add(Derivation.Translate translate, List<RowCheck> checks) {
        String dictionary = translate.dictionary().text();
        String input = field.workingName(translate.column().text());
        String value = context.convert(Sql.qualified("w", input), work.type(input), SqlType.TEXT);
        String system = translate.system() == null
                ? Sql.cast("NULL", SqlType.TEXT)
                : Sql.qualified("w", Field.system(field.name()));
        LookupTarget master = neighbours.target(dictionary);
        Located code = new Located("code", translate.dictionary().position());
        Located taken = translate.take() == null ? code : translate.take();
        boolean keeps = translate.take() == null && translate.unmatched() == Derivation.Unmatched.KEEP;
        SqlType type = keeps ? SqlType.TEXT : master.type(taken);

        Scratch values = work.hold(
                "values",
                "SELECT %s AS value, %s AS system, count(*) AS row_count FROM %s w GROUP BY 1, 2"
                        .formatted(value, system, work.select(field.workingReads())));
        String result = context.convert(Sql.qualified("m", taken.text()), master.type(taken), type);
        Scratch map = work.hold(
                "codes",
                "SELECT c.value AS _value, c.system AS _system, c.row_count AS _rows, c.code IS NULL AS _unmatched, %s AS _result FROM (%s) c LEFT JOIN (%s) m ON %s = c.code WHERE c.value IS NOT NULL"
                        .formatted(
                                keeps ? "coalesce(" + result + ", c.value)" : result,
                                neighbours.codes(dictionary, values.name()),
                                master.current().apply(new LinkedHashSet<>(List.of("code", taken.text()))),
                                context.convert("m.code", master.type(code), SqlType.TEXT)));

        work.translated(field.name(), map);
        String alias = Sql.name("_translation_" + field.name());
        String join = "LEFT JOIN %s %s ON %s._value = %s".formatted(map, alias, alias, value)
                + (translate.system() == null
                        ? ""
                        : " AND %s._system IS NOT DISTINCT FROM %s".formatted(alias, system));
        String unmatched = "_unmatched_" + field.name();
        work.add(
                Deriver.layer(
                        field,
                        Map.of(Deriver.computed(field), alias + "._result", unmatched, alias + "._unmatched"),
                        List.of(),
                        join),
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
}
