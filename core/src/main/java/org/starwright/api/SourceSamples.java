package org.starwright.api;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.MissingException;
import org.starwright.explore.Filters;
import org.starwright.explore.GridSink;
import org.starwright.explore.RowBrowser;
import org.starwright.load.Loader;
import org.starwright.load.Preview;
import org.starwright.model.Model;
import org.starwright.report.Grid;

/** The first raw or valid rows that pass a filter, kept for a while so that paging does not read the source again. */
final class SourceSamples {
    private static final int MOST_ROWS = 10_000;
    private static final int MOST_KEPT = 6;

    /** A database gives no sign of having changed. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(1);

    private final Model model;
    private final Warehouse warehouse;
    private final Deque<Sample> newestFirst = new ArrayDeque<>();

    private record Sample(List<Object> key, long taken, Grid rows) {}

    SourceSamples(Model model, Warehouse warehouse) {
        this.model = model;
        this.warehouse = warehouse;
    }

    /** Gives the rows to a function, on an engine in memory. The generation is that of the warehouse. */
    <T> T browse(
            String object, Stage stage, Map<String, String> filters, String generation, Function<RowBrowser, T> work) {
        Grid first = sample(object, stage, "true", generation);
        if (first.columns().isEmpty()) {
            throw new MissingException("The source of " + object + " has no rows to show.", "Its files may be gone.");
        }
        try (Engine engine = DuckDb.inMemory(model.timezone())) {
            Grid rows = first.truncated() && !filters.isEmpty()
                    ? sample(object, stage, new Filters(engine).condition(first.columns(), filters), generation)
                    : first;
            return work.apply(RowBrowser.of(engine, rows));
        }
    }

    private Grid sample(String object, Stage stage, String condition, String generation) {
        List<Object> key = List.of(object, stage, condition, generation, SourceStamps.of(model));
        return find(key).orElseGet(() -> {
            Grid rows = GridSink.collect(
                    MOST_ROWS,
                    sink -> Courtesy.extend(() -> warehouse.rehearse(engine -> new Loader(model, engine)
                            .preview(new Preview(object, stage == Stage.RAW, condition, MOST_ROWS + 1, sink)))));
            keep(new Sample(key, System.nanoTime(), rows));
            return rows;
        });
    }

    private synchronized Optional<Grid> find(List<Object> key) {
        newestFirst.removeIf(sample -> System.nanoTime() - sample.taken() > KEPT_FOR.toNanos());
        return newestFirst.stream()
                .filter(sample -> sample.key().equals(key))
                .findFirst()
                .map(Sample::rows);
    }

    private synchronized void keep(Sample sample) {
        newestFirst.addFirst(sample);
        if (newestFirst.size() > MOST_KEPT) {
            newestFirst.removeLast();
        }
    }
}
