package org.starwright.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.util.List;
import org.starwright.engine.Row;
import org.starwright.sql.Column;

/** A header and then the rows. Null is an empty field, and the empty text is {@code ""}. */
final class CsvRows implements RowWriter {
    private final Results results;
    private final CsvWriter csv;

    CsvRows(Results results) {
        this.results = results;
        this.csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(results.writer());
    }

    @Override
    public void start(List<Column> columns) {
        results.write(() -> csv.writeRecord(Column.names(columns)));
    }

    @Override
    public void accept(Row row) {
        String[] fields = new String[row.values().size()];
        for (int index = 0; index < fields.length; index++) {
            if (row.get(index) != null) {
                fields[index] = row.text(index);
            }
        }
        results.write(() -> csv.writeRecord(fields));
    }

    @Override
    public void finish() {
        results.write(csv::flush);
    }
}
