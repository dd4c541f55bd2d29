package org.starwright.source.stage;

import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.source.Part;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Records;
import org.starwright.sql.Sql;

/** Gathers the evidence about all inputs, from samples or from whole parts. */
final class Inspector {

    private final Engine engine;

    private final List<Observations> columns;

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
        columns.forEach(column -> column.see(part, cells));
    }

    boolean isLearningFrom(int part) {
        return columns.stream().anyMatch(column -> column.isLearningFrom(part));
    }

    /** Looks at a part's first rows. */
    void sample(int index, Part part, int rows) {
        read(
                index,
                part,
                columns.stream().filter(column -> column.isLearningFrom(index)).toList(),
                rows);
    }

    /** Looks at every value of the chosen columns, in one pass over each part. */
    void profile(List<Part> parts, BiPredicate<Observations, Integer> chosen) {
        for (int index = 0; index < parts.size(); index++) {
            int part = index;
            List<Observations> wanted = columns.stream()
                    .filter(column -> column.isLearningFrom(part) && chosen.test(column, part))
                    .toList();
            wanted.forEach(column -> column.restart(part));
            read(part, parts.get(part), wanted, Long.MAX_VALUE);
        }
    }

    private void read(int index, Part part, List<Observations> wanted, long limit) {
        if (wanted.isEmpty()) {
            return;
        }
        long[] seen = {0};
        Consumer<IntFunction<@Nullable String>> look = cells -> {
            seen[0]++;
            wanted.forEach(column -> column.see(index, cells));
        };
        if (part instanceof EnginePart rows) {
            List<String> names = rows.columns();
            Set<String> sources =
                    wanted.stream().map(column -> column.input().source()).collect(Collectors.toSet());
            engine.stream(
                    "SELECT %s FROM %s%s"
                            .formatted(
                                    Sql.list(names, name -> sources.contains(name) ? Sql.name(name) : "NULL"),
                                    rows.relation(rows.query()),
                                    limit == Long.MAX_VALUE ? "" : " LIMIT " + limit),
                    row -> look.accept(row::text));
        } else {
            try (Records row = ((RecordPart) part).open()) {
                while (seen[0] < limit && row.next()) {
                    if (row.problem() == null) {
                        look.accept(row::cell);
                    }
                }
            }
        }
        if (seen[0] < limit) {
            wanted.forEach(column -> column.sawAll(index));
        }
    }
}
