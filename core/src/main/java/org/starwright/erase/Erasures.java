package org.starwright.erase;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.model.Model;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.Blanking;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Keeps erased values out of the rows that a run loads. */
public final class Erasures {
    private final RunContext context;
    private final Map<String, List<Mark>> marks;

    public Erasures(RunContext context) {
        this.context = context;
        this.marks = new Lineage(context.catalog())
                .closure(Ledger.read(context)).stream().collect(Collectors.groupingBy(Mark::dataset));
    }

    /** The objects whose loads read a source that holds values which have been erased from this warehouse. */
    public static Set<String> concerned(Model model, Engine warehouse) {
        Catalog catalog = new Catalog(model, warehouse.parser());
        Set<String> marked = new Lineage(catalog)
                .closure(Ledger.read(warehouse)).stream().map(Mark::dataset).collect(Collectors.toSet());
        return catalog.names().stream()
                .filter(name -> readsSourceOf(marked, name, catalog))
                .collect(Collectors.toSet());
    }

    private static boolean readsSourceOf(Set<String> datasets, String name, Catalog catalog) {
        // This refuses a loop of raw stages.
        catalog.finishedNeeds(name);
        return datasets.contains(name)
                || catalog.wholeNeeds(name).stream()
                        .flatMap(need -> catalog.rawOf(need).stream())
                        .anyMatch(raw -> readsSourceOf(datasets, raw.name(), catalog));
    }

    public boolean concern(String dataset) {
        return marks.containsKey(dataset);
    }

    private static List<List<Mark>> byShape(Stream<Mark> marks) {
        return List.copyOf(marks.collect(Collectors.groupingBy(Mark::shape, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** The batch as far as it has been computed, with nulls for the erased values. */
    public Batch applyTo(Batch batch) {
        Work work = batch.work();
        List<List<Mark>> groups = byShape(marks.getOrDefault(batch.dataset().name(), List.of()).stream()
                .filter(mark -> mark.by().stream().allMatch(work::has)));
        if (groups.isEmpty()) {
            return batch;
        }
        Blanking blanking = new Blanking(
                context.engine(),
                batch,
                groups.stream()
                        .map(group -> new Blanking.Rule(
                                Mark.rows(group, context, work::type),
                                group.get(0).columns()))
                        .toList());
        return blanking.batch(context, new ErasedRows(context.engine(), batch, blanking.work(), groups));
    }

    /** A SELECT of a dataset's raw stage, with nulls for the erased values. */
    public String applyToRaw(Dataset dataset, TableName raw) {
        Map<String, SqlType> types = Holdings.columnsOf(context.engine(), raw);
        List<List<Mark>> groups = byShape(marks.getOrDefault(dataset.name(), List.of()).stream()
                .flatMap(mark -> Lineage.inSource(dataset, mark).stream())
                .filter(mark -> types.keySet().containsAll(mark.by())));
        return "SELECT %s FROM %s"
                .formatted(
                        Sql.list(
                                types.keySet(),
                                column -> "CASE WHEN NOT %s THEN %s END AS %2$s"
                                        .formatted(
                                                Sql.any(
                                                        groups.stream()
                                                                .filter(group -> group.get(0)
                                                                        .columns()
                                                                        .contains(column))
                                                                .toList(),
                                                        group -> Mark.rows(
                                                                group,
                                                                context,
                                                                name -> Objects.requireNonNull(types.get(name)))),
                                                Sql.name(column))),
                        raw);
    }
}
