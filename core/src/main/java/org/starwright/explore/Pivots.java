package org.starwright.explore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.report.Grid;
import org.starwright.report.Pivot;
import org.starwright.report.Question;

/** Lays answers out as a pivot table. Each total is a question of its own, since not every measure adds up. */
public final class Pivots {
    private static final int MOST_LINES = 500;
    private static final int MOST_ACROSS = 60;

    private Pivots() {}

    /**
     * Asks and lays out.
     *
     * @param question whose {@code by} goes down
     * @param across null for no attribute across
     */
    public static Pivot of(Question question, @Nullable String across, boolean totals, Function<Question, Grid> asker) {
        Function<List<String>, Grid> by = attributes -> asker.apply(new Question(
                question.model(), attributes, question.measures(), question.where(), List.of(), List.of(), null));
        List<String> down = question.by();
        List<String> top = Stream.ofNullable(across).toList();
        Grid body = by.apply(Stream.concat(down.stream(), top.stream()).toList());
        List<String> measures =
                body.names().subList(down.size() + top.size(), body.columns().size());
        Map<List<String>, Map<String, Row>> cells = cells(body, down.size(), across != null);
        List<String> values = across == null ? List.of() : valuesAcross(cells, () -> by.apply(top));
        boolean truncated = body.truncated() || cells.size() > MOST_LINES || values.size() > MOST_ACROSS;
        List<String> shown = values.subList(0, Math.min(MOST_ACROSS, values.size()));
        Map<List<String>, Map<String, Row>> margins =
                across == null ? cells : totals ? cells(by.apply(down), down.size(), false) : Map.of();
        Row blank = new Row(Collections.nCopies(measures.size(), null));
        // The limit may have cut the last line short.
        int whole = cells.size() - (body.truncated() && across != null && cells.size() > 1 ? 1 : 0);
        List<Pivot.Line> lines = cells.keySet().stream()
                .limit(Math.min(MOST_LINES, whole))
                .map(labels -> line(labels, shown, cells, margins, blank))
                .toList();
        Pivot.Line total = !totals || down.isEmpty()
                ? null
                : line(
                        List.of(),
                        shown,
                        across == null ? Map.of() : cells(by.apply(top), 0, true),
                        cells(by.apply(List.of()), 0, false),
                        blank);
        return new Pivot(body.names().subList(0, down.size()), shown, measures, lines, total, truncated);
    }

    /** A line that has every value gives their order, which spares a question. */
    private static List<String> valuesAcross(Map<List<String>, Map<String, Row>> cells, Supplier<Grid> alone) {
        long all = cells.values().stream()
                .flatMap(line -> line.keySet().stream())
                .distinct()
                .count();
        return cells.values().stream()
                .filter(line -> line.size() == all)
                .findFirst()
                .map(line -> List.copyOf(line.keySet()))
                .orElseGet(() ->
                        alone.get().rows().stream().map(row -> row.text(0)).toList());
    }

    private static Map<List<String>, Map<String, Row>> cells(Grid grid, int down, boolean hasAcross) {
        Map<List<String>, Map<String, Row>> cells = new LinkedHashMap<>();
        for (Row row : grid.rows()) {
            cells.computeIfAbsent(
                            IntStream.range(0, down).mapToObj(row::text).toList(), labels -> new LinkedHashMap<>())
                    .put(
                            hasAcross ? row.text(down) : "",
                            new Row(row.values()
                                    .subList(
                                            down + (hasAcross ? 1 : 0),
                                            row.values().size())));
        }
        return cells;
    }

    private static Pivot.Line line(
            List<String> labels,
            List<String> across,
            Map<List<String>, Map<String, Row>> cells,
            Map<List<String>, Map<String, Row>> margins,
            Row blank) {
        List<Row> line = new ArrayList<>();
        across.forEach(value -> line.add(cells.getOrDefault(labels, Map.of()).getOrDefault(value, blank)));
        if (!margins.isEmpty()) {
            line.add(margins.getOrDefault(labels, Map.of()).getOrDefault("", blank));
        }
        return new Pivot.Line(labels, line);
    }
}
