package org.starwright.source.stage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.starwright.source.spool.Spool;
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
        List<Spool.Placed> pieces,
        List<String> doubtfulRows,
        Map<Integer, List<String>> lastRows,
        List<Staged.Numbering> numberings,
        boolean hasDigests,
        Optional<Staged.Familiar> familiar)
        implements Staged {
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
                pieces,
                doubtfulRows,
                lastRows,
                numberings,
                hasDigests,
                familiar);
    }

    @Override
    public List<Column> columns() {
        return IntStream.range(0, settlements.size())
                .mapToObj(index -> new Column(
                        request.inputs().get(index).name(),
                        settlements.get(index).type()))
                .toList();
    }

    private FileTrail files() {
        return FileTrail.of(engine, request.object(), parts, partSizes, pieces);
    }

    private List<QueryTrail> queries() {
        List<QueryTrail> trails = new ArrayList<>();
        long offset = 0;
        for (int index = 0; index < parts.size(); index++) {
            if (parts.get(index) instanceof EnginePart part) {
                trails.add(QueryTrail.of(index, part, offset, partSizes.get(index), request.inputs(), rows));
            }
            offset += partSizes.get(index);
        }
        return trails;
    }

    @Override
    public void unparsed(long limit, BiConsumer<RawRow, String> sink) {
        files().unparsed(limit, sink);
    }

    @Override
    public void locate(long[] numbers, BiConsumer<Long, RawRow> sink) {
        NavigableMap<Long, RawRow> found = new TreeMap<>();
        files().locate(numbers, found::put);
        queries().forEach(query -> query.locate(engine, numbers, found::put));
        found.forEach(sink);
    }

    @Override
    public List<Scratch> quote(Scratch findings, List<Column> columns, Quoter<Row> quoter) {
        List<QueryTrail> queries = queries();
        if (!queries.isEmpty()) {
            Set<Long> concerned = engine
                    .query("SELECT DISTINCT s._part FROM %s s SEMI JOIN %s f ON f._row = s._row"
                            .formatted(rows, findings))
                    .stream()
                    .map(row -> row.number(0))
                    .collect(Collectors.toSet());
            queries.removeIf(query -> !concerned.contains((long) query.index()));
        }
        List<Scratch> quoted = new ArrayList<>();
        queries.forEach(query -> quoted.addAll(query.quote(engine, findings.name(), columns, quoter)));
        quoted.addAll(
                files().quote(findings.name(), "NOT (" + Sql.any(queries, QueryTrail::has) + ")", columns, quoter));
        return quoted;
    }

    @Override
    public List<Scratch> quoteUnparsed(List<Long> skipped, List<Column> columns, Quoter<String> quoter) {
        return files().quoteUnparsed(skipped, columns, quoter);
    }

    @Override
    public Misfits misfits() {
        List<Input> inputs =
                request.inputs().stream().map(Input::withoutLexicon).toList();
        List<Settlement> settled = settlements;
        return (row, input) -> Explanations.misfit(
                Cells.trim(row.cells().getOrDefault(inputs.get(input).source(), "")),
                inputs.get(input),
                settled.get(input).type(),
                settled.get(input).spellings().get(row.part()).convention());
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
        releaseRows();
        deleteSpools.run();
    }

    void releaseRows() {
        engine.release(rows);
        familiar.map(Familiar::others).ifPresent(engine::release);
    }
}
