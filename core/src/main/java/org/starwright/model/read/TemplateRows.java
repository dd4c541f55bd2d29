package org.starwright.model.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.ShapeCheck;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.Scalar;
import org.starwright.model.yaml.Sequence;
import org.starwright.model.yaml.TextFile;
import org.starwright.model.yaml.Yaml;
import org.starwright.sql.ColumnNames;

/** Reads the file of a {@code for_each}. */
final class TemplateRows {
    private static final int MOST_ROWS = 10_000;
    private static final Shape ROWS = Shapes.listOf(Shapes.mapOf(Shapes.TEXT));

    /** A row's values by normalized column name. An empty or absent one is null. */
    record Row(Map<String, Scalar> cells, Position position) {}

    private TemplateRows() {}

    static List<Row> read(Path project, Value path, Budget budget) {
        String name = path.name().toLowerCase(Locale.ROOT);
        TextFile file = TextFile.read(project, ModelReader.path(project, path), path.position());
        Value list = Value.root(
                name.matches(".*\\.(ya?ml|json)")
                        ? Yaml.parse(file, budget)
                        : delimited(file, name.endsWith(".tsv") ? '\t' : ',', budget));
        ShapeCheck.check(list, ROWS);
        List<Value> items = list.isList() ? list.items() : List.of();
        if (items.size() > MOST_ROWS) {
            throw path.error("'" + file.name() + "' passes the limit of " + MOST_ROWS + " rows for a template.", null);
        }
        return rows(items, budget);
    }

    private static List<Row> rows(List<Value> items, Budget budget) {
        Set<String> columns = new LinkedHashSet<>();
        List<Row> rows = new ArrayList<>();
        for (Value item : items) {
            Map<String, Scalar> cells = new LinkedHashMap<>();
            for (Value.Named cell : item.columnEntries()) {
                String column = cell.name().column().text();
                columns.add(column);
                if (!cell.value().node().isNull()) {
                    cells.put(column, cell.value().scalar());
                }
            }
            rows.add(new Row(cells, item.position()));
        }
        for (Row row : rows) {
            for (String column : columns) {
                budget.spend(0, row.position());
                row.cells().putIfAbsent(column, cell("", row.position()));
            }
        }
        return rows;
    }

    static Sequence delimited(TextFile file, char separator, Budget budget) {
        Position whole = new Position(file.name(), 0);
        List<Node> rows = new ArrayList<>();
        List<String> header = List.of();
        CsvReader<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .ofCsvRecord(file.text());
        try {
            for (CsvRecord record : records) {
                if (header.isEmpty()) {
                    header = ColumnNames.ofHeader(record.getFields());
                } else if (!String.join("", record.getFields()).isBlank()) {
                    rows.add(row(
                            header,
                            record.getFields(),
                            new Position(file.name(), record.getStartingLineNumber()),
                            budget));
                }
            }
        } catch (CsvParseException e) {
            Throwable reason = e.getCause() == null ? e : e.getCause();
            throw StarwrightException.model(
                    whole, "This is not valid CSV: " + reason.getMessage(), "Check its quotes.");
        }
        return new Sequence(rows, whole);
    }

    private static Mapping row(List<String> header, List<String> fields, Position position, Budget budget) {
        if (fields.size() != header.size()) {
            throw StarwrightException.model(
                    position,
                    "The row has " + fields.size() + " fields, but the header has " + header.size() + ".",
                    "Put a value that holds a comma in double quotes.");
        }
        List<Mapping.Entry> cells = new ArrayList<>();
        for (int index = 0; index < fields.size(); index++) {
            budget.spend(0, position);
            cells.add(new Mapping.Entry(
                    cell(header.get(index), position), cell(fields.get(index).strip(), position)));
        }
        return new Mapping(cells, position);
    }

    private static Scalar cell(String text, Position position) {
        return new Scalar(text, text.isEmpty() ? Scalar.Style.NULL : Scalar.Style.PLAIN, position);
    }
}
