package org.starwright.dimension;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.Portion;
import org.starwright.source.Part;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/**
 * Finds the new columns that only some of a load's files have. Each step by which the files gain columns counts as a
 * load of its own, so that files which come together make the same history as files which come one by one.
 */
final class LateColumns {
    private LateColumns() {}

    /** Whether a part says nothing of an input column. */
    static boolean lacks(Part part, StoredColumn column) {
        return column.role() == StoredColumn.Role.INPUT
                && !part.isSparse()
                && !part.columns().contains(column.origin())
                && !column.origin().equals(Field.FILE);
    }

    static void settle(Batch batch, ObjectState state) {
        long load = state.loads + 1;
        List<StoredColumn> fresh = state.columns.stream()
                .filter(column -> column.holdsData() && (load == 1 || column.since() == load))
                .toList();
        List<Set<Part>> steps = fresh.stream()
                .map(column -> partsLacking(batch, column))
                .filter(parts -> !parts.isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(Set::size))
                .toList();
        boolean onlyGain =
                IntStream.range(1, steps.size()).allMatch(i -> steps.get(i).containsAll(steps.get(i - 1)));
        if (steps.isEmpty() || !onlyGain) {
            return;
        }
        state.columns = state.columns.stream()
                .map(column -> {
                    int step = fresh.contains(column) ? stepOf(batch, state, column, steps) : 0;
                    return step == 0 ? column : column.with(column.place(), column.role(), load + step);
                })
                .toList();
        state.loads += steps.size();
    }

    /** A computed column is known from the first step that has any of its inputs. */
    private static int stepOf(Batch batch, ObjectState state, StoredColumn column, List<Set<Part>> steps) {
        Set<String> reads = batch.dataset().closure(List.of(column.name()));
        return state.columns.stream()
                .filter(input -> input.role() == StoredColumn.Role.INPUT && reads.contains(input.name()))
                .mapToInt(input -> steps.indexOf(partsLacking(batch, input)) + 1)
                .min()
                .orElse(0);
    }

    private static Set<Part> partsLacking(Batch batch, StoredColumn column) {
        return batch.portions().stream()
                .map(Portion::part)
                .filter(part -> lacks(part, column))
                .collect(Collectors.toSet());
    }
}
