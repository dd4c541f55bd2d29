package org.starwright.store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.NumberedInput;
import org.starwright.row.RunContext;
import org.starwright.source.Lexicon;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;
import org.starwright.state.TableWriter;

/**
 * Spares a fact or a keyed table keeping each row's untranslated value. A private table gives the usual input for each translation, and
 * only the rows that were spelt otherwise keep their own.
 */
public final class UsualInputs {
    private final RunContext context;
    private final ObjectState state;

    /** The inputs that some working row spells unusually. */
    private final Set<String> irregular = new HashSet<>();

    /** The numbered inputs, each with just the texts that must be kept, where all of its values have numbers. */
    private final Map<String, NumberedInput> unusual = new HashMap<>();

    UsualInputs(RunContext context, Batch batch, ObjectState state) {
        this.context = context;
        this.state = state;
        if ((batch.dataset().is(ObjectKind.FACT) || batch.dataset().is(ObjectKind.TABLE))
                && batch.dataset().loading().update() == null) {
            batch.dataset()
                    .fields()
                    .values()
                    .forEach(field ->
                            batch.work().translations(field.name()).ifPresent(map -> learn(batch, field, map)));
        }
        // Where this load has not gone over its translations, any row may be spelt unusually.
        StoredRows.usualInputs(state).forEach((input, column) -> {
            if (batch.work().translations(column).isEmpty()) {
                irregular.add(input);
            }
        });
    }

    /** Makes each row keep its own inputs again, since the model has changed. Call it before the table is altered. */
    public static void forget(RunContext context, ObjectState state) {
        Map<String, String> usual = StoredRows.usualInputs(state);
        if (!usual.isEmpty()) {
            new Structure(context, state).rewriteKept();
            usual.keySet().forEach(input -> {
                context.journal()
                        .writer(state.name, StoredRows.usualTable(state.name, input))
                        .drop();
                state.details.remove(StoredRows.USUAL + input);
            });
        }
    }

    private void learn(Batch batch, Field field, Scratch map) {
        String input = field.workingName(field.reads().get(0).text());
        boolean plain = field.spec().defaultValue() == null
                && field.spec().type() == null
                && batch.work().type(field.name()).equals(SqlType.TEXT)
                && state.column(field.name())
                        .filter(column -> column.in(StoredColumn.Place.TABLE)
                                && column.type().equals(SqlType.TEXT))
                        .isPresent()
                && state.column(input)
                        .filter(column -> column.in(StoredColumn.Place.KEPT)
                                && column.type().equals(SqlType.TEXT)
                                && column.since() == 0)
                        .isPresent();
        if (!plain
                || !state.details
                        .computeIfAbsent(StoredRows.USUAL + input, absent -> field.name())
                        .equals(field.name())) {
            return;
        }
        TableName table = StoredRows.usualTable(state.name, input);
        TableWriter usual = context.journal().writer(state.name, table);
        if (!usual.exists()) {
            usual.create(List.of(new Column("result", SqlType.TEXT), new Column("input", SqlType.TEXT)));
        }
        long learnt = usual.insert(
                List.of("result"),
                List.of("result", "input"),
                "(SELECT _result AS result, max_by(_value, _rows) AS input FROM %s m ANTI JOIN %s u ON u.result = m._result WHERE _result IS NOT NULL GROUP BY _result)"
                        .formatted(map, table));
        String others = "%s m ANTI JOIN %s u ON u.result = m._result AND u.input = m._value".formatted(map, table);
        if (learnt == map.rows() || context.engine().count(others) == 0) {
            return;
        }
        irregular.add(input);
        NumberedInput numbered = batch.work().numbered().get(input);
        if (numbered != null && numbered.whole()) {
            Scratch texts =
                    batch.work().hold("unusual", "SELECT DISTINCT _number AS number, _value AS text FROM " + others);
            unusual.put(input, new NumberedInput(input, new Lexicon(texts.name(), texts.rows()), true));
        }
    }

    Map<String, NumberedInput> unusual() {
        return unusual;
    }

    /**
     * What a row of {@code w} keeps of a column; empty if no row keeps anything.
     *
     * @param sifted the inputs that are null already where they are usual
     */
    Optional<String> keptForm(String column, Set<String> sifted) {
        String value = Sql.qualified("w", column);
        return !StoredRows.usualInputs(state).containsKey(column) || sifted.contains(column)
                ? Optional.of(StoredRows.keptForm(column, value))
                : Optional.of("nullif(%s, %s.input)".formatted(value, Sql.name("_usual_" + column)))
                        .filter(kept -> irregular.contains(column));
    }

    /** The joins that {@link #keptForm} needs. */
    String joins(Set<String> sifted) {
        return irregular.stream()
                .filter(input -> !sifted.contains(input))
                .map(input -> StoredRows.usualJoin(
                        state.name,
                        input,
                        Sql.qualified("w", StoredRows.usualInputs(state).getOrDefault(input, ""))))
                .collect(Collectors.joining(" "));
    }
}
