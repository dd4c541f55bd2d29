package org.starwright.studio.edit;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.starwright.sql.ColumnNames;

/** A user's delimited file, to which rows are added in its own columns, separator and line ends. */
public record DelimitedText(String text, char delimiter, List<String> columns, List<List<String>> rows) {
    /** A spreadsheet would compute such a cell. After a space it does not, and a load trims the space. */
    private static final Pattern FORMULA = Pattern.compile("[=+@-].*", Pattern.DOTALL);

    /** A file of just a header. */
    public static DelimitedText start(List<String> columns) {
        return new DelimitedText(lines(',', "\n", List.of(columns)), ',', columns, List.of());
    }

    /** Finds the header as the first row that has these columns, under one of these separators. */
    public static Optional<DelimitedText> read(String text, String delimiters, Collection<String> needed) {
        for (int tried = 0; tried < delimiters.length(); tried++) {
            char delimiter = delimiters.charAt(tried);
            List<List<String>> records = records(text, delimiter);
            for (int index = 0; index < records.size(); index++) {
                List<String> columns = ColumnNames.ofHeader(records.get(index));
                if (columns.containsAll(needed)) {
                    return Optional.of(
                            new DelimitedText(text, delimiter, columns, records.subList(index + 1, records.size())));
                }
            }
        }
        return Optional.empty();
    }

    /** None if the quotes show that this is not the separator. */
    private static List<List<String>> records(String text, char delimiter) {
        try {
            return CsvReader.builder()
                    .fieldSeparator(delimiter)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .trimWhitespacesAroundQuotes(true)
                    .ofCsvRecord(text)
                    .stream()
                    .map(CsvRecord::getFields)
                    .toList();
        } catch (CsvParseException misquoted) {
            return List.of();
        }
    }

    /** A row's value, trimmed. It is empty where the row or the file lacks the column. */
    public String cell(List<String> row, String column) {
        int index = columns.indexOf(column);
        return index < 0 || index >= row.size() ? "" : row.get(index).strip();
    }

    /** The text with further rows, each given by column. */
    public String with(List<Map<String, String>> added) {
        String newline = Document.newlineOf(text);
        List<List<String>> cells = added.stream()
                .map(row -> columns.stream()
                        .map(column -> row.getOrDefault(column, ""))
                        .map(cell -> FORMULA.matcher(cell).matches() ? " " + cell : cell)
                        .toList())
                .toList();
        return text + (text.endsWith("\n") ? "" : newline) + lines(delimiter, newline, cells);
    }

    private static String lines(char delimiter, String newline, List<List<String>> records) {
        StringWriter written = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(delimiter)
                .lineDelimiter(LineDelimiter.of(newline))
                .quoteStrategy(new QuoteStrategy() {
                    @Override
                    public boolean quoteValue(int line, int field, String value) {
                        return value.startsWith(" ") || value.matches("(?s).*[,;\t].*");
                    }
                })
                .build(written)) {
            records.forEach(csv::writeRecord);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return written.toString();
    }
}
