package org.starwright.erase;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.engine.Origin.Cell;
import org.starwright.plan.Catalog;
import org.starwright.row.RunContext;

/**
 * The rows and columns that are a member's by their key.
 *
 * @param seeds what a later run must be told, since the model alone does not lead to it
 * @param holding the marks of the values themselves, the dimension's first
 * @param computed the marks of what SQL makes of those
 */
record Reach(List<Mark> seeds, List<Mark> holding, List<Mark> computed) {
    /** Follows the marks back to the tables that feed them, and on to what reads them. Warns of each feeder that it cannot enter. */
    static Reach of(RunContext context, SqlTrace trace, List<Mark> known) {
        Catalog catalog = context.catalog();
        Lineage lineage = new Lineage(catalog);
        Set<Mark> seeds = new LinkedHashSet<>(known);
        List<Mark> holding = closed(
                lineage,
                seeds,
                marks -> marks.stream()
                        .flatMap(mark -> trace.feeding(mark, column -> true).stream()
                                .filter(cell -> !isMarked(cell, marks, trace))
                                .flatMap(cell -> trace.markOf(cell, mark).stream())));
        for (Mark mark : holding) {
            trace.feeding(mark, column -> !catalog.dataset(mark.dataset()).has(column)).stream()
                    .filter(cell -> !isMarked(cell, holding, trace)
                            && (catalog.isStored(cell.object()) || isKept(cell, catalog)))
                    .forEach(cell -> context.warn(
                            "%s.%s feeds a personal column of %s through SQL, but no column of its rows is known to hold the member's key, so it stays. Remove the value at its source if it is this person's."
                                    .formatted(cell.object(), Lineage.shown(cell.column()), mark.dataset())));
        }
        List<Mark> all = closed(
                lineage,
                new LinkedHashSet<>(holding),
                marks -> catalog.datasets().stream()
                        .flatMap(dataset -> trace.following(dataset.name(), marks).stream()));
        return new Reach(
                List.copyOf(seeds),
                holding,
                all.stream().filter(mark -> !holding.contains(mark)).toList());
    }

    /** Whether an object that is not stored has the values from one that is. */
    private static boolean isKept(Cell cell, Catalog catalog) {
        return catalog.needs(cell.object()).stream().anyMatch(catalog::isStored);
    }

    private static boolean isMarked(Cell cell, List<Mark> marks, SqlTrace trace) {
        return marks.stream().anyMatch(mark -> trace.covers(mark, cell));
    }

    private static List<Mark> closed(Lineage lineage, Set<Mark> seeds, Function<List<Mark>, Stream<Mark>> step) {
        List<Mark> marks = lineage.closure(seeds);
        while (seeds.addAll(step.apply(marks).toList())) {
            marks = lineage.closure(seeds);
        }
        return marks;
    }

    List<Mark> all() {
        return Stream.concat(holding.stream(), computed.stream()).toList();
    }
}
