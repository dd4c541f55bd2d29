package org.starwright.erase;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.RowSink;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.model.Source;
import org.starwright.model.View;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Planner;
import org.starwright.row.RunContext;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/**
 * Follows erased values through users' SQL, which does not say where a column comes from. Where it reads only stored
 * objects, it is run before and after the blanking, and what has left its result is blanked in its table. Besides, the
 * values are looked for in what it has stored.
 */
final class SqlReaders {
    private final RunContext context;
    private final Catalog catalog;
    private final Engine engine;
    private final Spread spread;
    private final Set<String> reached;
    private final List<Dataset> readers = new ArrayList<>();
    private final Map<String, Scratch> before = new HashMap<>();

    /** Call it before anything is blanked. */
    SqlReaders(RunContext context, Spread spread, List<Mark> marks) {
        this.context = context;
        this.catalog = context.catalog();
        this.engine = context.engine();
        this.spread = spread;
        this.reached = marks.stream().map(Mark::dataset).collect(Collectors.toCollection(HashSet::new));
        List<String> order = Planner.plan(catalog, List.of(), name -> false).groups().stream()
                .flatMap(group -> group.members().stream())
                .toList();
        while (reached.addAll(order.stream()
                .filter(name -> inputsOf(name).anyMatch(this::isReached))
                .toList())) {
            // Each turn reaches at least one more.
        }
        order.stream()
                .filter(reached::contains)
                .flatMap(name -> catalog.findDataset(name).stream())
                .filter(Dataset::isStored)
                .forEach(readers::add);
        for (Dataset dataset : readers) {
            if (isOpaque(dataset)) {
                result(dataset).ifPresent(rows -> before.put(dataset.name(), rows));
            }
        }
    }

    private Stream<String> inputsOf(String name) {
        return Stream.concat(
                catalog.wholeNeeds(name).stream(),
                catalog.findDataset(name).stream().flatMap(dataset -> dataset.lookedUp().stream()));
    }

    private boolean isReached(String need) {
        return reached.contains(catalog.rawOf(need).map(Dataset::name).orElse(need));
    }

    /** Whether it keeps no rows of its own in which values could be followed. */
    private boolean isComputed(String name) {
        return !catalog.isStored(name) || catalog.owner(name) instanceof View;
    }

    private boolean isOpaque(Dataset dataset) {
        return dataset.sourceNeeds().stream()
                .anyMatch(need ->
                        isReached(need) && (dataset.rows().source() instanceof Source.Query || isComputed(need)));
    }

    private Optional<Scratch> result(Dataset dataset) {
        if (!dataset.sourceNeeds().stream().allMatch(catalog::isStored)) {
            return Optional.empty();
        }
        String sql = "SELECT * FROM "
                + TableName.of(catalog.table(dataset.sourceNeeds().get(0)));
        if (dataset.rows().source() instanceof Source.Query query) {
            Map<TableName, TableName> places = new HashMap<>();
            catalog.sql().objects(query.sql(), query.position(), dataset.name()).forEach((table, object) -> {
                if (catalog.model().find(table.name()).isPresent()) {
                    places.put(table, TableName.of(catalog.table(object)));
                }
            });
            sql = engine.parser().redirect(query.sql(), places);
        }
        // SQL that fails on the data would spoil the transaction, and must not stand in the way of an erasure.
        try (Engine aside = engine.aside()) {
            if (engine.parser().isVolatile(sql)) {
                return Optional.empty();
            }
            if (!before.containsKey(dataset.name())) {
                aside.materialize("trial", sql);
            }
        } catch (EngineException unusable) {
            return Optional.empty();
        }
        return Optional.of(engine.materialize("result", sql));
    }

    /**
     * Blanks what has come through SQL.
     *
     * @param values all that the member had
     * @param unshared those that tell of the member alone
     */
    void blank(Mark own, Set<String> values, Set<String> unshared) {
        for (Dataset dataset : readers) {
            ObjectState state = context.states().get(dataset.name());
            Set<String> suspects = new LinkedHashSet<>();
            if (isOpaque(dataset)) {
                suspects.addAll(blankVanished(dataset));
                if (suspects.isEmpty()) {
                    state.columns.stream()
                            .filter(column -> column.role() == StoredColumn.Role.INPUT)
                            .forEach(column -> suspects.add(column.name()));
                }
            }
            dataset.fields().values().stream()
                    .filter(field -> field.needs().stream()
                            .anyMatch(need ->
                                    !need.columns().isEmpty() && isReached(need.object()) && isComputed(need.object())))
                    .forEach(field -> suspects.add(field.name()));
            for (String column : suspects) {
                spread.blankWhere(dataset, column, List.of(), held -> Mentions.in(engine, held, unshared));
                for (String prefix : List.of("", own.dataset() + "_")) {
                    List<String> by =
                            own.by().stream().map(part -> prefix + part).toList();
                    if (by.stream().allMatch(state::has) && !by.contains(column)) {
                        String rows = Mark.rows(
                                List.of(new Mark(own.member(), dataset.name(), by, Set.of())), context, state::type);
                        spread.blankWhere(
                                dataset, column, by, held -> rows + " AND " + Mentions.in(engine, held, values));
                    }
                }
            }
            spread.finish();
        }
    }

    /** Returns the columns that the blanking has changed. */
    private Set<String> blankVanished(Dataset dataset) {
        Scratch former = before.get(dataset.name());
        Scratch now = former == null ? null : result(dataset).orElse(null);
        Set<String> changed = new LinkedHashSet<>();
        if (former == null || now == null) {
            return changed;
        }
        List<Column> columns = engine.describe("SELECT * FROM " + now);
        List<String> names = ColumnNames.ofHeader(Column.names(columns));
        String texts = Sql.list(columns, column -> Sql.cast(Sql.name(column.name()), SqlType.TEXT));
        String difference = "SELECT * FROM (SELECT %1$s FROM %2$s EXCEPT SELECT %1$s FROM %3$s) d(%4$s)";
        Scratch left = engine.materialize("left", difference.formatted(texts, former, now, Sql.names(names)));
        Scratch came = engine.materialize("came", difference.formatted(texts, now, former, Sql.names(names)));
        Map<String, Set<String>> lost = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            String name = Sql.name(names.get(index));
            // A count or a sum that has merely changed is no one's value, and the next run corrects it.
            if (!columns.get(index).type().isNumber() || engine.count(came + " WHERE " + name + " IS NULL") > 0) {
                engine.stream(
                        "SELECT %1$s FROM %2$s WHERE %1$s IS NOT NULL EXCEPT SELECT %1$s FROM %3$s"
                                .formatted(name, left, came),
                        collectorFor(lost, names.get(index)));
            }
        }
        ObjectState state = context.states().get(dataset.name());
        Map<String, String> steady = new LinkedHashMap<>();
        names.stream()
                .filter(name -> !lost.containsKey(name))
                .forEach(name -> Lineage.inputsOf(dataset, name)
                        .filter(state::has)
                        .findFirst()
                        .ifPresent(input -> steady.put(name, input)));
        List<String> by = List.copyOf(steady.values());
        String rows = by.isEmpty()
                ? "true"
                : "%s IN (SELECT %s FROM %s)"
                        .formatted(Holdings.joined(by), Holdings.joined(List.copyOf(steady.keySet())), left);
        lost.forEach((name, values) -> Lineage.inputsOf(dataset, name).forEach(input -> {
            changed.add(input);
            spread.blankWhere(dataset, input, by, held -> rows + " AND " + Mentions.exactly(held, values));
            Set<String> vanished = new HashSet<>(values);
            String column = Sql.cast(Sql.name(columns.get(names.indexOf(name)).name()), SqlType.TEXT);
            engine.stream(
                    "SELECT DISTINCT %1$s FROM %2$s WHERE %1$s IN (%3$s)"
                            .formatted(column, now, Sql.list(values, Sql::literal)),
                    row -> vanished.remove(row.text(0)));
            spread.blankWhere(dataset, input, List.of(), held -> Mentions.exactly(held, vanished));
        }));
        return changed;
    }

    private static RowSink collectorFor(Map<String, Set<String>> lost, String column) {
        return row -> lost.computeIfAbsent(column, absent -> new HashSet<>()).add(row.text(0));
    }
}
