package org.starwright.erase;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Origin;
import org.starwright.engine.RowSink;
import org.starwright.engine.Scratch;
import org.starwright.engine.TableName;
import org.starwright.model.Source;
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
 * Follows erased values through users' SQL into rows that do not hold the member's key. Where the SQL reads only stored
 * objects, it is run before and after the blanking, and what has left its result is blanked in its table. Besides, the
 * values are looked for in the columns that come from them. What neither way can vouch for is named.
 */
final class SqlReaders {
    private final RunContext context;
    private final Catalog catalog;
    private final Engine engine;
    private final Spread spread;
    private final SqlTrace trace;
    private final List<Mark> marks;

    /** The columns that come from erased ones, by dataset. */
    private final Map<String, Set<String>> tainted = new HashMap<>();

    private final Set<String> reached;
    private final List<Dataset> readers = new ArrayList<>();
    private final Map<String, Scratch> before = new HashMap<>();

    /** Call it before anything is blanked. */
    SqlReaders(RunContext context, Spread spread, SqlTrace trace, List<Mark> marks) {
        this.context = context;
        this.catalog = context.catalog();
        this.engine = context.engine();
        this.spread = spread;
        this.trace = trace;
        this.marks = marks;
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
                .forEach(readers::add);
        for (Dataset dataset : readers) {
            if (dataset.isStored() && isOpaque(dataset)) {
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

    private boolean isOpaque(Dataset dataset) {
        return dataset.sourceNeeds().stream()
                .anyMatch(need ->
                        isReached(need) && (dataset.rows().source() instanceof Source.Query || trace.isComputed(need)));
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
        return before.containsKey(dataset.name())
                        || (canRun(engine, sql) && !engine.parser().isVolatile(sql))
                ? Optional.of(engine.materialize("result", sql))
                : Optional.empty();
    }

    /** SQL that fails on the data would spoil the transaction, and must not stand in the way of an erasure. */
    static boolean canRun(Engine engine, String sql) {
        try (Engine aside = engine.aside()) {
            aside.materialize("trial", sql);
            return true;
        } catch (EngineException unusable) {
            return false;
        }
    }

    /**
     * Blanks what has come through SQL.
     *
     * @param unshared the values that tell of the member alone
     */
    void blank(Set<String> unshared) {
        for (Dataset dataset : readers) {
            Map<String, Origin> fed = fedByErased(dataset.name());
            tainted.put(dataset.name(), Lineage.withDerived(dataset, fed.keySet(), List.of()));
            if (dataset.isStored()) {
                blankVanished(dataset);
                fed.forEach((column, origin) -> {
                    if (!isMarked(dataset.name(), column) || origin.mixed()) {
                        spread.blankWhere(dataset, column, List.of(), held -> Mentions.in(engine, held, unshared));
                        warnUnlessSure(dataset, column, origin);
                    }
                });
                spread.finish();
            }
        }
    }

    private Map<String, Origin> fedByErased(String name) {
        Map<String, Origin> fed = new LinkedHashMap<>(trace.of(name));
        fed.values().removeIf(origin -> origin.reads().stream().noneMatch(this::isErased));
        return fed;
    }

    private boolean isMarked(String dataset, String column) {
        return marks.stream().anyMatch(mark -> trace.covers(mark, new Origin.Cell(0, dataset, column)));
    }

    private boolean isErased(Origin.Cell cell) {
        return isMarked(cell.object(), cell.column())
                || spread.blanked().getOrDefault(cell.object(), Set.of()).contains(cell.column())
                || tainted.getOrDefault(cell.object(), Set.of()).contains(cell.column());
    }

    /** The columns of an object that may have held something of the member. Call it after {@link #blank}. */
    Set<String> erasedColumns(String name) {
        Set<String> columns = new TreeSet<>(fedByErased(name).keySet());
        context.states().get(name).columns.stream()
                .map(StoredColumn::name)
                .filter(column -> isErased(new Origin.Cell(0, name, column)))
                .forEach(columns::add);
        return columns;
    }

    /** A copy is found by its value. What is computed is found only in the rows that the SQL gives now. */
    private void warnUnlessSure(Dataset dataset, String column, Origin origin) {
        boolean isCopy = origin.reads().stream()
                .filter(this::isErased)
                .allMatch(cell -> origin.copies().contains(cell)
                        && (catalog.isStored(cell.object()) || isMarked(cell.object(), cell.column())));
        boolean isRerun = before.containsKey(dataset.name())
                && !dataset.has(column)
                && dataset.isReplaced()
                && !spread.holdings(dataset.name()).hasEarlier(column);
        if (!isCopy && !isRerun && context.states().get(dataset.name()).has(column)) {
            context.warn(
                    "%s.%s is computed by SQL from erased values, in rows without the member's key. Whole values are blanked, but parts or digests of them may remain, in its rows or their undo data. To reach them, select the key beside it."
                            .formatted(dataset.name(), Lineage.shown(column)));
        }
    }

    private void blankVanished(Dataset dataset) {
        Scratch former = before.get(dataset.name());
        Scratch now = former == null ? null : result(dataset).orElse(null);

        if (former == null || now == null) {
            return;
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
            spread.blankWhere(dataset, input, by, held -> rows + " AND " + Mentions.exactly(held, values));
            Set<String> vanished = new HashSet<>(values);
            String column = Sql.cast(Sql.name(columns.get(names.indexOf(name)).name()), SqlType.TEXT);
            engine.stream(
                    "SELECT DISTINCT %1$s FROM %2$s WHERE %1$s IN (%3$s)"
                            .formatted(column, now, Sql.list(values, Sql::literal)),
                    row -> vanished.remove(row.text(0)));
            spread.blankWhere(dataset, input, List.of(), held -> Mentions.exactly(held, vanished));
        }));
    }

    private static RowSink collectorFor(Map<String, Set<String>> lost, String column) {
        return row -> lost.computeIfAbsent(column, absent -> new HashSet<>()).add(row.text(0));
    }
}
