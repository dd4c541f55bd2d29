package org.starwright.source;

import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.ReadOptions;
import org.starwright.model.Source;
import org.starwright.source.part.Cells;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.FileFormat;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.ListedPart;
import org.starwright.source.part.Recall;
import org.starwright.source.spool.TemporaryFiles;
import org.starwright.source.stage.RawRows;
import org.starwright.source.stage.StageRequest;
import org.starwright.source.stage.Stager;
import org.starwright.source.text.DelimitedFormat;
import org.starwright.source.text.JsonFormat;
import org.starwright.source.workbook.WorkbookFormat;
import org.starwright.sql.Column;
import org.starwright.sql.ColumnNames;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Reads an object's sources into typed rows. Closing it removes its temporary files. */
public final class SourceReader implements AutoCloseable {
    /** More than a day for each of 2,700 years. */
    private static final long MOST_DATES = 1_000_000;

    private final Engine engine;
    private final Conversions conversions;
    private final TemporaryFiles temporaryFiles;
    private final Map<String, FileFormat> formats = new HashMap<>();

    public SourceReader(Engine engine) {
        this.engine = engine;
        this.temporaryFiles = new TemporaryFiles(engine.files().spoolFolder());
        this.conversions = new Conversions(engine);
    }

    /** Reads the file's head, or all of a JSON file, whose header is its keys. An empty file has no columns and no rows. */
    public Part file(String object, SourceFile file, ReadOptions options) {
        return files(object, List.of(file), options).get(0);
    }

    /** The same for several files. */
    public List<Part> files(String object, List<SourceFile> files, ReadOptions options) {
        Map<SourceFile, Part> opened = new HashMap<>();
        files.stream()
                .filter(file -> file.size() > 0)
                .map(file -> new FileRequest(object, file, options))
                .collect(Collectors.groupingBy(FileRequest::extension, LinkedHashMap::new, Collectors.toList()))
                .forEach((extension, requests) -> {
                    Iterator<Part> parts = formats.computeIfAbsent(extension, SourceReader::format)
                            .openAll(requests, engine)
                            .iterator();
                    requests.forEach(request -> opened.put(request.file(), parts.next()));
                });
        return files.stream()
                .map(file -> opened.getOrDefault(file, ListedPart.empty(file.label())))
                .toList();
    }

    /** A file with an unknown extension is taken for delimited text. */
    private static FileFormat format(String extension) {
        Predicate<FileFormat> reads = format -> format.extensions().contains(extension);
        return Stream.of(new DelimitedFormat(), new JsonFormat(), new ParquetFormat(), new WorkbookFormat())
                .filter(reads)
                .findFirst()
                .or(() -> ServiceLoader.load(FileFormat.class).stream()
                        .map(ServiceLoader.Provider::get)
                        .filter(reads)
                        .findFirst())
                .orElseGet(DelimitedFormat::new);
    }

    /** Rows with the engine's types. With {@code recognise}, text columns get types as a text file's do. */
    public Part query(Position position, String sql, boolean recognise) {
        String select = sql.replaceFirst("[;\\s]+$", "");
        return EnginePart.of(position, select, engine.describe(Sql.enclosed(select)), recognise, null);
    }

    /** Typed rows from Java, such as a database's result. They are kept until the engine closes. */
    public Part rows(Position position, List<Column> columns, Iterator<Row> rows) {
        EnginePart named = EnginePart.of(position, "", columns, false, null);
        return named.storedIn(engine.upload("source", named.typed(), rows));
    }

    /** Typed like a text file, except that a column with a quoted value is text. */
    public Part inline(Source.Inline source) {
        List<String> keys = source.columns();
        List<String> columns = ColumnNames.ofHeader(keys);
        Set<String> textColumns = new HashSet<>();
        List<RawRow> rows = new ArrayList<>();
        for (Source.InlineRow row : source.rows()) {
            Map<String, String> cells = new LinkedHashMap<>();
            row.values().forEach((key, value) -> {
                String column = columns.get(keys.indexOf(key));
                cells.put(column, value);
                if (row.quoted().contains(key) && !value.isBlank()) {
                    textColumns.add(column);
                }
            });
            String text = Cells.line(columns.stream()
                    .map(column -> cells.getOrDefault(column, ""))
                    .toList());
            rows.add(new RawRow(0, rows.size() + 1, row.position(), cells, text));
        }
        return new ListedPart(source.position().toString(), columns, rows, textColumns);
    }

    public Part dates(Source.Dates source) {
        Period step = switch (source.every()) {
            case DAY -> Period.ofDays(1);
            case WEEK -> Period.ofWeeks(1);
            case MONTH -> Period.ofMonths(1);
            case QUARTER -> Period.ofMonths(3);
            case YEAR -> Period.ofYears(1);
        };
        if (!source.from().plus(step.multipliedBy((int) MOST_DATES)).isAfter(source.to())) {
            throw StarwrightException.model(
                    source.position(),
                    "'dates' would make more than " + MOST_DATES + " rows, which is the limit.",
                    "Check the years in 'from' and 'to'.");
        }
        Stream<LocalDate> dates = source.from().isAfter(source.to())
                ? Stream.of()
                : source.from().datesUntil(source.to().plusDays(1), step);
        return rows(
                source.position(),
                List.of(new Column("date", SqlType.DATE)),
                dates.map(date -> new Row(List.of(date))).iterator());
    }

    /** Rejected rows of earlier runs, tried again as text. The arguments are those of {@link Recall#parts}. */
    public List<Part> recalled(List<String> labels, String query) {
        return Recall.parts(engine, engine.files().sharedDepot().orElse(temporaryFiles), labels, query);
    }

    /** A SELECT of the parts as read, united by column name. It is valid until this reader closes. */
    public String raw(List<Part> parts) {
        return RawRows.select(engine, conversions, temporaryFiles, parts);
    }

    /**
     * Reads and converts the inputs. One that a part lacks is null there.
     *
     * @param withRows if false there are no rows, and the types rest on the first rows of each part
     */
    public Staged stage(
            String object, List<Part> parts, List<Input> inputs, ReadOptions options, Memory memory, boolean withRows) {
        return stage(new StageRequest(object, parts, inputs, options, memory, null), withRows);
    }

    public Staged stage(StageRequest request, boolean withRows) {
        return new Stager(engine, conversions, temporaryFiles, request).stage(withRows);
    }

    @Override
    public void close() {
        temporaryFiles.close();
    }
}
