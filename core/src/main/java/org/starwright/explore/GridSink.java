package org.starwright.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.report.Grid;
import org.starwright.sql.Column;

/** Collects a result's first rows, and stops it there. */
public final class GridSink implements RowSink {
    private static final long MOST_CHARACTERS = 20_000_000;
    private static final int CHARACTERS_PER_VALUE = 10;

    private final int limit;
    private final List<Row> rows = new ArrayList<>();
    private List<Column> columns = List.of();
    private long characters;

    private static final class Full extends RuntimeException {}

    private GridSink(int limit) {
        this.limit = limit;
    }

    /** Very long or wide rows fill it before the limit. */
    public static Grid collect(int limit, Consumer<RowSink> source) {
        GridSink sink = new GridSink(limit);
        try {
            source.accept(sink);
            return new Grid(sink.columns, sink.rows, false);
        } catch (Full full) {
            return new Grid(sink.columns, sink.rows, true);
        }
    }

    static Grid query(Engine engine, String query, int limit) {
        return collect(limit, sink -> engine.stream(query, sink));
    }

    int limit() {
        return limit;
    }

    /** Takes what a sink of the same limit has collected elsewhere. */
    void take(Grid grid) {
        start(grid.columns());
        rows.addAll(grid.rows());
        if (grid.truncated()) {
            throw new Full();
        }
    }

    @Override
    public void start(List<Column> found) {
        columns = found;
    }

    @Override
    public void accept(Row row) {
        for (Object value : row.values()) {
            characters += value instanceof String text ? text.length() : CHARACTERS_PER_VALUE;
        }
        if (rows.size() == limit || characters > MOST_CHARACTERS) {
            throw new Full();
        }
        rows.add(row);
    }
}
