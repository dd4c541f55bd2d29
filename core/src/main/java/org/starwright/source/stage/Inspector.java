package org.starwright.source.stage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.RowSink;
import org.starwright.source.Part;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.Pass;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.sql.Sql;

/** Gathers the evidence about all inputs, from samples or from whole parts. */
final class Inspector {
    private final Engine engine;
    private final List<Observations> columns;

    /** Shows each row to several inputs' sightings. */
    private record Look(List<Sightings> inputs) implements RowSink {
        Look apart() {
            return new Look(inputs.stream().map(Sightings::apart).toList());
        }

        @Override
        public void accept(Row row) {
            inputs.forEach(input -> input.see(row::text));
        }

        /** Returns how many rows it saw. */
        long read(Records row, long limit) {
            long seen = 0;
            while (seen < limit && row.next()) {
                if (row.problem() == null) {
                    seen++;
                    inputs.forEach(input -> input.see(row::cell));
                }
            }
            return seen;
        }

        Look readAll(Records rows) {
            read(rows, Long.MAX_VALUE);
            return this;
        }

        void add(Look later) {
            for (int input = 0; input < inputs.size(); input++) {
                inputs.get(input).add(later.inputs.get(input));
            }
        }
    }

    Inspector(Engine engine, StageRequest request) {
        this.engine = engine;
        this.columns = request.inputs().stream()
                .map(input -> new Observations(input, Expectation.of(input, request, engine.dialect()), request))
                .toList();
    }

    List<Observations> columns() {
        return columns;
    }

    /** Takes a row, whose cells are asked for by their place in the part. */
    void see(int part, IntFunction<@Nullable String> cells) {
        for (Observations column : columns) {
            if (column.isLearningFrom(part)) {
                column.in(part).see(cells);
            }
        }
    }

    boolean isLearningFrom(int part) {
        return columns.stream().anyMatch(column -> column.isLearningFrom(part));
    }

    /** Looks at a part's first rows. */
    void sample(int index, Part part, int limit) {
        List<Observations> wanted =
                columns.stream().filter(column -> column.isLearningFrom(index)).toList();
        if (wanted.isEmpty()) {
            return;
        }
        Look look = new Look(wanted.stream().map(column -> column.in(index)).toList());
        long seen;
        if (part instanceof EnginePart query) {
            List<Row> rows = engine.query(select(query, wanted) + " LIMIT " + limit);
            rows.forEach(look::accept);
            seen = rows.size();
        } else {
            try (Records rows = ((RecordPart) part).open()) {
                seen = look.read(rows, limit);
            }
        }
        if (seen < limit) {
            wanted.forEach(column -> column.sawAll(index));
        }
    }

    /** Looks at every value of the chosen columns, in one pass over each part. */
    void profile(List<Part> parts, BiPredicate<Observations, Integer> chosen) {
        SortedMap<Integer, RecordPart> files = new TreeMap<>();
        Map<Integer, Look> looks = new HashMap<>();
        for (int index = 0; index < parts.size(); index++) {
            int part = index;
            List<Observations> wanted = columns.stream()
                    .filter(column -> column.isLearningFrom(part) && chosen.test(column, part))
                    .toList();
            if (wanted.isEmpty()) {
                continue;
            }
            Look look =
                    new Look(wanted.stream().map(column -> column.restart(part)).toList());
            wanted.forEach(column -> column.sawAll(part));
            if (parts.get(part) instanceof EnginePart query) {
                engine.gather(select(query, wanted), look::apart).forEach(look::add);
            } else {
                files.put(part, (RecordPart) parts.get(part));
                looks.put(part, look);
            }
        }
        if (!files.isEmpty()) {
            profile(files, looks);
        }
    }

    private void profile(SortedMap<Integer, RecordPart> files, Map<Integer, Look> looks) {
        Pass<List<Look>> pass = new Pass<>(
                engine.files().workers(Pass.bytes(files.values())),
                route -> route.read((leg, rows) ->
                        Objects.requireNonNull(looks.get(leg.index())).apart().readAll(rows)));
        for (Pass.Result<List<Look>> share : pass.over(files)) {
            for (int leg = 0; leg < share.legs().size(); leg++) {
                Objects.requireNonNull(looks.get(share.legs().get(leg).index()))
                        .add(share.value().get(leg));
            }
        }
    }

    private static String select(EnginePart part, List<Observations> wanted) {
        Set<String> sources =
                wanted.stream().map(column -> column.input().source()).collect(Collectors.toSet());
        return "SELECT %s FROM %s"
                .formatted(
                        Sql.list(part.columns(), name -> sources.contains(name) ? Sql.name(name) : "NULL"),
                        part.relation(part.query()));
    }
}
