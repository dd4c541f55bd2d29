package org.starwright.cli.output;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.starwright.engine.Row;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;

/** One array, with an object for each row on a line of its own. */
final class JsonRows implements RowWriter {
    private final Results results;
    private final Json json;
    private List<String> names = List.of();
    private boolean empty = true;

    JsonRows(Results results) {
        this.results = results;
        this.json = new Json(results.writer());
    }

    /** A repeated name gets a number, since a reader of JSON would keep only one of its values. */
    @Override
    public void start(List<Column> columns) {
        List<String> given = Column.names(columns);
        Set<String> distinct = new LinkedHashSet<>();
        for (String name : given) {
            distinct.add(ColumnNames.distinct(
                    name, free -> distinct.contains(free) || (!free.equals(name) && given.contains(free))));
        }
        names = List.copyOf(distinct);
    }

    @Override
    public void accept(Row row) {
        results.write(() -> {
            results.writer().write(empty ? "[\n" : ",\n");
            json.object(names, row.values());
        });
        empty = false;
    }

    @Override
    public void finish() {
        results.write(() -> results.writer().write(empty ? "[]\n" : "\n]\n"));
    }
}
