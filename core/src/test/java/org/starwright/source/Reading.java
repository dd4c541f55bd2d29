package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.Position;
import org.starwright.model.Located;
import org.starwright.model.ReadOptions;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.sql.Values;

/** Writes files into a folder, and stages them inside a transaction as a run does. */
final class Reading implements AutoCloseable {
    static final Position MODEL = new Position("starwright.yaml", 3);

    final Engine engine;
    final SourceReader reader;
    private final Path folder;
    private final Map<String, UnaryOperator<Input>> declarations = new HashMap<>();
    ReadOptions options = ReadOptions.NONE;
    Memory memory = Memory.NONE;

    Reading(Path folder) {
        this(folder, ZoneOffset.UTC);
    }

    Reading(Path folder, ZoneId zone) {
        this.folder = folder;
        this.engine = DuckDb.inMemory(zone);
        this.reader = new SourceReader(engine);
        engine.begin();
    }

    Reading declare(String column, String type) {
        return declare(column, type, null, false);
    }

    Reading declare(String column, String type, String format, boolean round) {
        declarations.put(
                column,
                input -> new Input(column, column, SqlType.parse(type).orElseThrow(), format, true, round, MODEL));
        return this;
    }

    Part file(String name, String content) {
        return file(name, content.getBytes(StandardCharsets.UTF_8));
    }

    Part file(String name, byte[] content) {
        try {
            Files.write(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return existing(name);
    }

    Part existing(String name) {
        return reader.file(
                "things", SourceFiles.match(folder, new Located(name, MODEL)).get(0), options);
    }

    Result csv(String content) {
        return stage(file("t.csv", content));
    }

    /** Stages every column, and remembers what that settled. */
    Result stage(Part... parts) {
        Staged staged = reader.stage("things", List.of(parts), inputs(parts), options, memory, true);
        memory = staged.memory();
        assertThat(staged.partSizes().stream().mapToLong(Long::longValue).sum())
                .isEqualTo(staged.rows().rows());
        return new Result(engine, staged);
    }

    List<Input> inputs(Part... parts) {
        return Stream.of(parts)
                .flatMap(part -> part.columns().stream())
                .distinct()
                .map(column -> declarations
                        .getOrDefault(column, UnaryOperator.identity())
                        .apply(new Input(column, column, null, null, true, false, MODEL)))
                .toList();
    }

    @Override
    public void close() {
        reader.close();
        engine.commit();
        engine.close();
    }

    record Result(Engine engine, Staged staged) {
        String types() {
            return Sql.list(staged.columns(), column -> column.name() + " " + column.type());
        }

        List<List<String>> cells() {
            return engine
                    .query("SELECT %s FROM %s WHERE _misfit IS NULL ORDER BY _row"
                            .formatted(Sql.names(Column.names(staged.columns())), staged.rows()))
                    .stream()
                    .map(row -> row.values().stream().map(Values::text).toList())
                    .toList();
        }

        /** The good rows, with bars between their values. */
        List<String> rows() {
            return cells().stream().map(row -> String.join("|", row)).toList();
        }

        /** Each row that could not be parsed, then each that could not be converted, as {@code FILE:LINE reason}. */
        List<String> bad() {
            List<String> bad = new ArrayList<>();
            staged.unparsed(Long.MAX_VALUE, (row, reason) -> bad.add(row.position() + " " + reason));
            assertThat(bad).hasSize((int) staged.unparsedCount());
            Map<Long, Integer> misfits = new TreeMap<>();
            engine.stream(
                    "SELECT _row, _misfit FROM " + staged.rows() + " WHERE _misfit IS NOT NULL",
                    row -> misfits.put(row.number(0), (int) row.number(1)));
            staged.locate(
                    misfits.keySet().stream().mapToLong(Long::longValue).toArray(),
                    (number, row) ->
                            bad.add(row.position() + " " + staged.misfits().explain(row, misfits.get(number))));
            return bad;
        }

        List<Integer> badLines() {
            return bad().stream()
                    .map(text -> Integer.valueOf(text.replaceFirst("(?s)^\\S*:(\\d+) .*", "$1")))
                    .sorted()
                    .toList();
        }
    }
}
