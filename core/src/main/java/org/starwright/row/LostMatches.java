package org.starwright.row;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.model.Deletes;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.Need;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/**
 * Stops a run in which stored facts or members would lose a looked-up value only because the rows that held it left a
 * replaced table or a raw stage, which may lie beneath a view.
 */
public final class LostMatches {
    private final RunContext context;
    private final Batch batch;
    private final Dataset dataset;
    private final Predicate<String> mayHaveChanged;
    private final Predicate<String> mayHaveLostRows;
    private final Map<Field, Scratch> endangered = new LinkedHashMap<>();

    /** Notes the rows in danger. Call it before the batch is stored. */
    public LostMatches(
            RunContext context,
            Batch batch,
            Neighbours neighbours,
            Predicate<String> mayHaveChanged,
            Predicate<String> mayHaveLostRows) {
        this.mayHaveChanged = mayHaveChanged;
        this.mayHaveLostRows = mayHaveLostRows;
        this.context = context;
        this.batch = batch;
        this.dataset = batch.dataset();
        boolean guarded = dataset.is(ObjectKind.FACT)
                || dataset.is(ObjectKind.DIMENSION)
                || (dataset.is(ObjectKind.TABLE)
                        && !dataset.isReplaced()
                        && !dataset.key().isEmpty());
        if (guarded && !context.settings().allowDeletes() && context.settings().withRows()) {
            batch.before()
                    .ifPresent(before -> dataset.fields().values().stream()
                            .filter(field -> !field.isFrozen()
                                    && batch.work().has(field.name())
                                    && !shrunk(field).isEmpty())
                            .forEach(field -> note(field, before, neighbours)));
        }
    }

    /** The replaced tables and raw stages from which rows that a candidate found may have left. */
    private List<String> shrunk(Need need) {
        return context.catalog().beneath(need.object()).stream()
                .filter(source -> forgetsRows(source) && mayHaveChanged.test(need.object()))
                .filter(source -> source.equals(need.object()) || mayHaveLostRows.test(source))
                .toList();
    }

    private List<String> shrunk(Field field) {
        return field.candidates().isEmpty()
                ? List.of()
                : field.needs().stream()
                        .flatMap(need -> shrunk(need).stream())
                        .distinct()
                        .toList();
    }

    /** Whether a row can leave it though the model does not call that a deletion. */
    private boolean forgetsRows(String source) {
        Optional<Dataset> raw = context.catalog().rawOf(source);
        return raw.or(() -> context.catalog().findDataset(source))
                .filter(rows -> rows.isReplaced()
                        ? rows.is(ObjectKind.TABLE)
                        : raw.isPresent() && !(rows.loading().deletes() instanceof Deletes.Missing))
                .isPresent();
    }

    private List<String> matchedOn(Field field) {
        return IntStream.range(0, field.candidates().size())
                .mapToObj(i -> Matching.ownColumns(context, field, i))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private void note(Field field, StoredRows before, Neighbours neighbours) {
        ObjectState state = context.states().get(dataset.name());
        Optional<StoredColumn> value = before.findObserved(field.name())
                .filter(column -> column.origin().equals(field.matching()));
        Map<String, StoredColumn> columns = new LinkedHashMap<>();
        matchedOn(field)
                .forEach(column -> before.findObserved(field.workingName(column))
                        .ifPresent(stored -> columns.put(column, stored)));
        if (value.isEmpty() || columns.size() < matchedOn(field).size()) {
            return;
        }
        Function<String, SqlType> typeOf =
                column -> Objects.requireNonNull(columns.get(column)).type();
        List<Integer> candidates =
                IntStream.range(0, field.candidates().size()).boxed().toList();
        String unmatched = Sql.all(
                candidates,
                i -> new Matching(
                                context,
                                field,
                                i,
                                neighbours.target(field.needs().get(i).object()),
                                typeOf)
                        .findsNothing(field.needs().get(i)));
        Map<String, StoredColumn> chosen = new LinkedHashMap<>(columns);
        chosen.put("_value", value.get());
        identity(state)
                .forEach(column ->
                        chosen.put("_id_" + column, before.find(column).orElseThrow()));
        String fallback = field.spec().defaultValue() == null
                ? "NULL"
                : context.convert(
                        Sql.literal(field.spec().defaultValue()),
                        SqlType.TEXT,
                        value.get().type());
        Scratch rows = batch.work()
                .hold(
                        "endangered",
                        "SELECT * FROM (%s) this WHERE _value IS NOT NULL AND _value IS DISTINCT FROM %s AND %s"
                                .formatted(before.select(chosen, before.isCurrent()), fallback, unmatched));
        if (rows.isEmpty()) {
            return;
        }
        String left = Sql.any(candidates, i -> {
            Need need = field.needs().get(i);
            List<String> shrunk = shrunk(need);
            return shrunk.isEmpty()
                    ? "false"
                    : shrunk.contains(need.object())
                            ? "true"
                            : new ViewSources(context, neighbours, field, i).mayHaveLeft(shrunk, typeOf);
        });
        endangered.put(field, batch.work().hold("endangered", "SELECT * FROM %s this WHERE %s".formatted(rows, left)));
    }

    private List<String> identity(ObjectState state) {
        return dataset.is(ObjectKind.FACT) ? state.identity : state.key;
    }

    /** Throws if any of those rows is still there, and still looks for the same match. Call it after the batch is stored. */
    public void enforce() {
        ObjectState state = context.states().get(dataset.name());
        StoredRows now = context.stored(state);
        endangered.forEach((field, rows) -> {
            if (rows.isEmpty()) {
                return;
            }
            Map<String, StoredColumn> chosen = new LinkedHashMap<>();
            matchedOn(field)
                    .forEach(column -> chosen.put(
                            column, now.findObserved(field.workingName(column)).orElseThrow()));
            identity(state)
                    .forEach(column ->
                            chosen.put("_id_" + column, now.find(column).orElseThrow()));
            String live = now.isCurrent() + (dataset.generates("is_deleted") ? " AND NOT t.is_deleted" : "");
            String same = Sql.all(
                    chosen.keySet(),
                    column -> "CAST(%s AS STRING) IS NOT DISTINCT FROM CAST(%s AS STRING)"
                            .formatted(Sql.qualified("e", column), Sql.qualified("n", column)));
            List<Row> lost = context.engine()
                    .query("SELECT count(*) OVER (), %s FROM %s e SEMI JOIN (%s) n ON %s ORDER BY 2 LIMIT 1"
                            .formatted(
                                    matchedOn(field).isEmpty() ? "1" : Sql.qualified("e", matchedOn(field)),
                                    rows,
                                    now.select(chosen, live),
                                    same));
            if (!lost.isEmpty()) {
                List<String> sources = shrunk(field);
                String target = String.join(", ", sources);
                String keeping = sources.stream()
                        .map(source -> context.catalog()
                                .rawOf(source)
                                .map(raw -> "look up %s itself%s"
                                        .formatted(raw.name(), raw.isReplaced() ? ", with a key and load: merge" : ""))
                                .orElse("give %s a key and load: merge".formatted(source)))
                        .collect(Collectors.joining(", and "));
                Row example = lost.get(0);
                throw StarwrightException.data(
                        field.position(),
                        "%s.%s: %s stored rows would lose their match, because rows have left %s, which each load replaces. One has %s = '%s'."
                                .formatted(
                                        dataset.name(),
                                        field.name(),
                                        example.number(0),
                                        target,
                                        String.join(", ", matchedOn(field)),
                                        Sql.list(
                                                example.values()
                                                        .subList(
                                                                1,
                                                                example.values().size()),
                                                Values::text)),
                        "If its source now holds only new rows, %s. If the rows are really gone, run with --allow-deletes. Nothing was changed."
                                .formatted(keeping));
            }
        });
    }
}
