package org.starwright.studio.task;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.sql.Column;

/** A small result, held whole. */
public record RowTable(List<Column> columns, List<Row> rows) implements RowSink {
    static RowTable of(Consumer<RowSink> query) {
        RowTable table = new RowTable(new ArrayList<>(), new ArrayList<>());
        query.accept(table);
        return table;
    }

    @Override
    public void start(List<Column> found) {
        columns.addAll(found);
    }

    @Override
    public void accept(Row row) {
        rows.add(row);
    }
}
