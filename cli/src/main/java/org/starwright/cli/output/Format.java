package org.starwright.cli.output;

import java.util.List;
import java.util.function.Consumer;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.sql.Column;

/** The ways to print rows. */
public enum Format {
    TABLE,
    CSV,
    JSON;

    /** Prints the rows that the source streams, in bounded memory, and returns how many there were. */
    public long print(Results results, Consumer<RowSink> source) {
        RowWriter writer = switch (this) {
            case TABLE -> new TableRows(results);
            case CSV -> new CsvRows(results);
            case JSON -> new JsonRows(results);
        };
        Counting sink = new Counting(writer);
        source.accept(sink);
        writer.finish();
        return sink.rows;
    }

    private static final class Counting implements RowSink {
        private final RowSink next;
        private long rows;

        Counting(RowSink next) {
            this.next = next;
        }

        @Override
        public void start(List<Column> columns) {
            next.start(columns);
        }

        @Override
        public void accept(Row row) {
            rows++;
            next.accept(row);
        }
    }
}
