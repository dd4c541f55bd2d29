package org.starwright.source.stage;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.source.Input;
import org.starwright.source.Memory;
import org.starwright.source.Part;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.source.part.Cells;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Staged rows, and the way back from them to their parts. */
record StagedRows(
        Engine engine,
        StageRequest request,
        List<Part> parts,
        Scratch rows,
        Runnable deleteSpools,
        List<Settlement> settlements,
        List<Observations> observations,
        List<Long> partSizes,
        List<Long> unparsedSizes,
        List<String> doubtfulRows,
        Map<Integer, List<String>> lastRows,
        List<Staged.Numbering> numberings)
        implements Staged {
    private static final int ROWS_PER_LOOKUP = 50_000;

    static StarwrightException changedMeanwhile(String object, Part part) {
        return StarwrightException.data(
                new Position(part.label(), 0),
                object + ": the file changed while it was being read.",
                "Run again when it is complete.");
    }

    StagedRows settledAs(List<Settlement> revised) {
        return new StagedRows(
                engine,
                request,
                parts,
                rows,
                deleteSpools,
                revised,
                observations,
                partSizes,
                unparsedSizes,
                doubtfulRows,
                lastRows,
                numberings);
    }

    @Override
    public List<Column> columns() {
        return IntStream.range(0, settlements.size())
                .mapToObj(index -> new Column(
                        request.inputs().get(index).name(),
                        settlements.get(index).type()))
                .toList();
    }

    @Override
    public long unparsedCount() {
        return unparsedSizes.stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void unparsed(long limit, BiConsumer<RawRow, String> sink) {
        long left = limit;
        for (int index = 0; index < parts.size(); index++) {
            long wanted = Math.min(left, unparsedSizes.get(index));
            left -= wanted;
            if (wanted > 0) {
                try (Records row = ((RecordPart) parts.get(index)).open()) {
                    while (wanted > 0 && row.next()) {
                        String problem = row.problem();
                        if (problem != null) {
                            sink.accept(new RawRow(index, 0, row.position(), Map.of(), row.text()), problem);
                            wanted--;
                        }
                        row.skip(Long.MAX_VALUE);
                    }
                }
            }
        }
    }

    @Override
    public void locate(long[] numbers, BiConsumer<Long, RawRow> sink) {
        long before = 0;
        int from = 0;
        for (int index = 0; index < parts.size() && from < numbers.length; index++) {
            long offset = before;
            before += partSizes.get(index);
            int to = from;
            while (to < numbers.length && numbers[to] <= before) {
                to++;
            }
            long[] places = Arrays.stream(numbers, from, to)
                    .map(number -> number - offset)
                    .toArray();
            BiConsumer<Long, RawRow> shifted = (place, row) -> sink.accept(place + offset, row);
            if (to > from && parts.get(index) instanceof EnginePart part) {
                locateInEngine(index, part, places, shifted);
            } else if (to > from) {
                locateInRecords(index, places, shifted);
            }
            from = to;
        }
    }

    private void locateInRecords(int index, long[] places, BiConsumer<Long, RawRow> sink) {
        RecordPart part = (RecordPart) parts.get(index);
        try (Records row = part.open()) {
            long place = 0;
            for (long wanted : places) {
                while (place < wanted) {
                    place += row.skip(wanted - place - 1);
                    if (!row.next()) {
                        throw changedMeanwhile(request.object(), part);
                    }
                    place += row.problem() == null ? 1 : 0;
                }
                sink.accept(
                        place,
                        new RawRow(
                                index,
                                row.ordinal(place),
                                row.position(),
                                cells(part.columns(), row::cell),
                                row.text()));
            }
        }
    }

    /** A query that was not stored had nothing converted, so the staged rows themselves tell its values. */
    private void locateInEngine(int index, EnginePart part, long[] places, BiConsumer<Long, RawRow> sink) {
        Map<String, String> shown = new LinkedHashMap<>();
        String numbered;
        if (!part.repeatable()) {
            request.inputs().stream()
                    .filter(input -> part.columns().contains(input.source()))
                    .forEach(input -> shown.put(input.source(), input.name()));
            numbered = rows.name();
        } else {
            part.columns().forEach(column -> shown.put(column, column));
            numbered = "(SELECT row_number() OVER () AS %s, %s FROM %s)"
                    .formatted(Scratch.ROW, Sql.names(part.columns()), part.relation(part.query()));
        }
        List<String> columns = List.copyOf(shown.keySet());
        String values =
                shown.values().stream().map(name -> ", " + Sql.name(name)).collect(Collectors.joining());
        for (int from = 0; from < places.length; from += ROWS_PER_LOOKUP) {
            String list = Arrays.stream(places, from, Math.min(places.length, from + ROWS_PER_LOOKUP))
                    .mapToObj(Long::toString)
                    .collect(Collectors.joining(", "));
            for (Row row : engine.query("SELECT %1$s%2$s FROM %3$s WHERE %1$s IN (%4$s) ORDER BY 1"
                    .formatted(Scratch.ROW, values, numbered, list))) {
                List<String> texts = IntStream.rangeClosed(1, columns.size())
                        .mapToObj(row::text)
                        .toList();
                long place = row.number(0);
                sink.accept(
                        place,
                        new RawRow(
                                index,
                                place,
                                new Position(part.label(), place),
                                cells(columns, texts::get),
                                Cells.line(texts)));
            }
        }
    }

    private static Map<String, String> cells(List<String> columns, IntFunction<@Nullable String> values) {
        Map<String, String> cells = new LinkedHashMap<>();
        for (int position = 0; position < columns.size(); position++) {
            String value = values.apply(position);
            if (value != null && !value.isEmpty()) {
                cells.put(columns.get(position), value);
            }
        }
        return cells;
    }

    @Override
    public String explainMisfit(RawRow row, int input) {
        Input asked = request.inputs().get(input);
        Settlement settlement = settlements.get(input);
        String value = Cells.trim(row.cells().getOrDefault(asked.source(), ""));
        return Explanations.misfit(
                value,
                asked,
                settlement.type(),
                settlement.spellings().get(row.part()).convention());
    }

    @Override
    public List<String> doubts(boolean filtered) {
        return Stream.concat(doubtfulRows.stream(), Doubts.of(this, filtered).stream())
                .toList();
    }

    @Override
    public Memory memory() {
        Map<String, String> types = new TreeMap<>(request.memory().types());
        Map<String, String> spellings = new TreeMap<>(request.memory().spellings());
        for (int index = 0; index < settlements.size(); index++) {
            Observations column = observations.get(index);
            Settlement settlement = settlements.get(index);
            String name = column.input().name();
            if (rows.isEmpty() && column.byPart().keySet().stream().anyMatch(column::isLearningFrom)) {
                // Only a sample was seen, and nothing proved it.
                continue;
            }
            types.remove(name);
            if (column.expectation().remembered() && (column.expectation().base() != null || !column.isEmpty())) {
                types.put(name, settlement.type().toString());
            }
            if (settlement.history() != null) {
                spellings.put(name, settlement.history());
            }
        }
        return new Memory(types, spellings);
    }

    @Override
    public void release() {
        engine.release(rows);
        deleteSpools.run();
    }
}
