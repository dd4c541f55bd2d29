package org.starwright.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.dimension.Observations;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.model.Derivation;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.SourceSystem;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.Audit;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** Keeps {@code audit.unmatched} listing the stored values that a dictionary lacks. */
public final class UnmatchedValues {
    /** A column of free text could have millions, so only the commonest get a suggestion. */
    private static final int MOST_SUGGESTED = 100_000;

    private static final List<String> KEY = List.of("dictionary", "system", "value");
    private static final List<String> COLUMNS = List.of("dictionary", "system", "value", "row_count", "suggestion");

    private final RunContext context;
    private final Engine engine;
    private final List<Scratch> held = new ArrayList<>();

    public UnmatchedValues(RunContext context) {
        this.context = context;
        this.engine = context.engine();
    }

    /** The dictionaries that a dataset's columns translate by. */
    public static Stream<String> dictionariesOf(Dataset dataset) {
        return dataset.fields().values().stream()
                .map(field -> field.spec().derivation())
                .flatMap(derivation -> derivation instanceof Derivation.Translate translate
                        ? Stream.of(translate.dictionary().text())
                        : Stream.empty());
    }

    /** Lists a dictionary's unmatched values afresh, and counts them in the summary of each object that holds some. */
    public void refresh(String dictionary, Supplier<Matcher> matcher) {
        List<String> counts = context.catalog().datasets().stream()
                .flatMap(dataset -> translating(dataset, dictionary).stream()
                        .flatMap(field -> counted(dataset, field, matcher).stream()))
                .toList();
        if (counts.isEmpty()) {
            clear(dictionary);
        } else {
            list(dictionary, counts, matcher.get());
        }
        held.forEach(engine::release);
        held.clear();
    }

    private void list(String dictionary, List<String> counts, Matcher matcher) {
        Scratch values = hold("values", String.join(" UNION ALL ", counts));
        Scratch unmatched = hold(
                "unmatched",
                "SELECT v.* FROM %s v JOIN (%s) c ON c.value = v.value AND c.system IS NOT DISTINCT FROM v.system WHERE c.code IS NULL"
                        .formatted(values, matcher.codes("(SELECT DISTINCT value, system FROM " + values + ")")));
        engine.query("SELECT object, sum(row_count) FROM " + unmatched + " GROUP BY object")
                .forEach(row -> context.tally(row.text(0))
                        .note(
                                row.number(1),
                                "rows unmatched in the dictionary " + dictionary + ", listed in audit.unmatched"));
        String totals = "(SELECT system, value, CAST(sum(row_count) AS BIGINT) AS row_count FROM " + unmatched
                + " GROUP BY system, value)";
        Scratch suggested = suggest(
                engine.query("SELECT system, value FROM %s u ORDER BY row_count DESC, value LIMIT %s"
                        .formatted(totals, MOST_SUGGESTED)),
                matcher);
        context.journal().writer(Audit.SCHEMA, Audit.UNMATCHED).synchronize(KEY, COLUMNS, """
                (SELECT * FROM %1$s WHERE dictionary <> %2$s
                 UNION ALL
                 SELECT %2$s, u.system, u.value, u.row_count, s.suggestion
                 FROM %3$s u LEFT JOIN %4$s s ON s.value = u.value AND s.system IS NOT DISTINCT FROM u.system)""".formatted(
                        Audit.UNMATCHED, Sql.literal(dictionary), totals, suggested));
        engine.release(suggested);
    }

    public void clear(String dictionary) {
        context.journal()
                .writer(Audit.SCHEMA, Audit.UNMATCHED)
                .delete(List.of("dictionary"), "(SELECT " + Sql.literal(dictionary) + " AS dictionary)");
    }

    /** One field for each value that is translated, though several may take different columns for it or for its result. */
    private static Collection<Field> translating(Dataset dataset, String dictionary) {
        Map<List<String>, Field> fields = new LinkedHashMap<>();
        for (Field field : dataset.fields().values()) {
            translation(field, dictionary).ifPresent(translate -> {
                String input = field.workingName(translate.column().text());
                if (translation(dataset.fields().get(input), dictionary)
                        .filter(first -> first.take() == null)
                        .isEmpty()) {
                    fields.putIfAbsent(
                            List.of(
                                    input,
                                    translate.system() == null
                                            ? ""
                                            : translate.system().text()),
                            field);
                }
            });
        }
        return fields.values();
    }

    private static Optional<Derivation.Translate> translation(@Nullable Field field, String dictionary) {
        return field != null
                        && field.spec().derivation() instanceof Derivation.Translate translate
                        && translate.dictionary().text().equals(dictionary)
                ? Optional.of(translate)
                : Optional.empty();
    }

    private Optional<String> counted(Dataset dataset, Field field, Supplier<Matcher> matcher) {
        ObjectState state = context.states().get(dataset.name());
        if (!(field.spec().derivation() instanceof Derivation.Translate translate)
                || state.table.isEmpty()
                || context.tally(state.name).whollyMatched.contains(field.name())) {
            return Optional.empty();
        }
        String input = field.workingName(translate.column().text());
        SourceSystem system = SourceSystem.of(field);
        String column = system.column();
        List<String> columns =
                Stream.of(input, column == null ? input : column).distinct().toList();
        if (!columns.stream().allMatch(state::has)) {
            return Optional.empty();
        }
        Optional<Scratch> lacking = lacking(state, input, system, matcher);
        if (lacking.filter(Scratch::isEmpty).isPresent()) {
            return Optional.empty();
        }
        StoredRows stored = context.stored(state);
        return Optional.of(
                "SELECT %s AS object, %s AS value, %s AS system, count(*) AS row_count FROM (%s) s WHERE %s IS NOT NULL GROUP BY %s"
                        .formatted(
                                Sql.literal(dataset.name()),
                                text(state, input),
                                column == null ? system.common() : text(state, column),
                                lacking.filter(values -> column == null)
                                                .map(values -> stored.observedAmong(input, values.name()))
                                                .orElseGet(() -> stored.observed(columns))
                                        + Observations.ofPastVersions(state, field.name(), columns)
                                                .map(past -> " UNION ALL " + past)
                                                .orElse(""),
                                Sql.name(input),
                                Sql.qualified("s", columns)));
    }

    private String text(ObjectState state, String column) {
        return context.convert(Sql.name(column), state.type(column), SqlType.TEXT);
    }

    /** All values that may be unmatched, where they can be told without going over the rows. */
    private Optional<Scratch> lacking(ObjectState state, String input, SourceSystem system, Supplier<Matcher> matcher) {
        return context.stored(state).possibleValues(input).map(current -> {
            String values = "(SELECT DISTINCT %s AS value, %s AS system FROM (%s%s) v WHERE %s IS NOT NULL)"
                    .formatted(
                            text(state, input),
                            system.common(),
                            current,
                            Observations.earlier(context, state, input)
                                    .map(past -> " UNION ALL " + past)
                                    .orElse(""),
                            Sql.name(input));
            return hold(
                    "lacking",
                    "SELECT value FROM (%s) c WHERE code IS NULL"
                            .formatted(matcher.get().codes(values)));
        });
    }

    private Scratch hold(String purpose, String query) {
        Scratch scratch = engine.materialize(purpose, query);
        held.add(scratch);
        return scratch;
    }

    private Scratch suggest(List<Row> values, Matcher matcher) {
        Set<String> systems = values.isEmpty() ? Set.of() : matcher.systems();
        Map<String, Suggestions> bySystem = new HashMap<>();
        List<Row> rows = values.stream()
                .map(row -> {
                    String system = row.text(0).strip().toLowerCase(Locale.ROOT);
                    Suggestions near =
                            bySystem.computeIfAbsent(systems.contains(system) ? system : "", matcher::suggestions);
                    return new Row(Arrays.asList(row.get(0), row.get(1), near.nearest(row.text(1))));
                })
                .toList();
        return engine.upload(
                "suggestions",
                Stream.of("system", "value", "suggestion")
                        .map(name -> new Column(name, SqlType.TEXT))
                        .toList(),
                rows.iterator());
    }
}
