package org.starwright.cli.output;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Shows a list of values as rows: each column is a heading and the way to get its cell. */
public final class Listing<T> {
    /** One cell of an item's row. */
    public interface Cell<T> {
        @Nullable
        Object of(T item);
    }

    private final List<Column> columns = new ArrayList<>();
    private final List<Cell<T>> cells = new ArrayList<>();

    public Listing<T> text(String heading, Cell<T> cell) {
        return add(new Column(heading, SqlType.TEXT), cell);
    }

    public Listing<T> number(String heading, Cell<T> cell) {
        return add(new Column(heading, SqlType.ANY_DECIMAL), cell);
    }

    public Listing<T> flag(String heading, Cell<T> cell) {
        return add(new Column(heading, SqlType.BOOLEAN), cell);
    }

    public void print(List<T> items, Format format, Results results) {
        format.print(results, sink -> {
            sink.start(columns);
            items.forEach(item -> sink.accept(row(item)));
        });
    }

    List<String> headings() {
        return Column.names(columns);
    }

    Row row(T item) {
        List<@Nullable Object> values = new ArrayList<>();
        cells.forEach(cell -> values.add(cell.of(item)));
        return new Row(values);
    }

    private Listing<T> add(Column column, Cell<T> cell) {
        columns.add(column);
        cells.add(cell);
        return this;
    }
}
