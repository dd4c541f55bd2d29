package org.starwright.explore;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.model.Dictionary;
import org.starwright.plan.Dataset;
import org.starwright.reference.Matcher;
import org.starwright.report.Grid;
import org.starwright.row.LookupTarget;
import org.starwright.source.Conversions;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.Retyping;
import org.starwright.state.States;
import org.starwright.state.StoredColumn;
import org.starwright.state.StoredRows;

/**
 * A copy of a stored dictionary, which translates without the warehouse. The loader's own {@link Matcher} finds each
 * answer, on an engine in memory, and answers are remembered. Any number of threads may share it.
 */
public final class HeldDictionary implements AutoCloseable {
    private static final int MOST_REMEMBERED = 200_000;
    private static final int LONGEST_REMEMBERED = 200;

    private final Dictionary definition;
    private final ZoneId zone;
    private final Grid entries;
    private final Grid masterTexts;
    private final @Nullable Grid translationTexts;
    private final Map<String, Row> byCode = new HashMap<>();
    private final Map<Asked, Optional<Row>> remembered = new ConcurrentHashMap<>();
    private final Queue<Waiter> waiting = new ConcurrentLinkedQueue<>();

    /** The answers for its own spellings, found all at once at the first question. */
    private volatile Map<Asked, Optional<Row>> own = Map.of();

    private @Nullable Matching matching;
    private boolean closed;

    private record Asked(String value, @Nullable String system) {}

    private record Waiter(Asked asked, CompletableFuture<Optional<Row>> answer) {}

    private record Matching(Engine engine, Matcher matcher) {}

    /** Copies the dictionary out of the warehouse. */
    public HeldDictionary(Dictionary definition, ZoneId zone, Engine warehouse, States states) {
        this.definition = definition;
        this.zone = zone;
        ObjectState master = states.get(definition.name());
        List<String> shown = master.tableColumns().stream()
                .filter(column -> column.role() != StoredColumn.Role.RETIRED)
                .map(StoredColumn::name)
                .toList();
        this.masterTexts = texts(warehouse, states, master, List.of("code", "name"));
        this.entries = whole(
                warehouse,
                "SELECT %s FROM %s ORDER BY %s".formatted(Sql.names(shown), master.tableName(), Sql.name("code")));
        this.translationTexts = states.find(Dataset.translationOf(definition.name()))
                .filter(state -> definition.translation() != null && !state.table.isEmpty())
                .map(state -> texts(warehouse, states, state, List.of("code", "value", "system")))
                .orElse(null);
        // Both are in the order of their codes, which differ.
        for (int index = 0; index < entries.rows().size(); index++) {
            byCode.put(masterTexts.rows().get(index).text(0), entries.rows().get(index));
        }
    }

    private static Grid texts(Engine engine, States states, ObjectState part, List<String> columns) {
        Conversions conversions = new Conversions(engine);
        return whole(
                engine,
                "SELECT %s, is_active FROM (%s) p ORDER BY p.code"
                        .formatted(
                                Sql.list(
                                        columns,
                                        column -> Sql.as(
                                                Retyping.exact(
                                                        conversions,
                                                        Sql.qualified("p", column),
                                                        part.type(column),
                                                        SqlType.TEXT),
                                                column)),
                                new StoredRows(states, conversions, part)
                                        .select(Stream.concat(columns.stream(), Stream.of("is_active"))
                                                .toList())));
    }

    private static Grid whole(Engine engine, String query) {
        return new Grid(engine.describe(query), engine.query(query), false);
    }

    public String name() {
        return definition.name();
    }

    /** The master's rows, in the order of their codes. */
    public Grid entries() {
        return entries;
    }

    /** The translation's code, value, system and is_active. */
    public Optional<Grid> translations() {
        return Optional.ofNullable(translationTexts);
    }

    /** For each value, its row among the {@link #entries}, if it has one. */
    public List<Optional<Row>> translate(List<String> values, @Nullable String system) {
        List<CompletableFuture<Optional<Row>>> answers = new ArrayList<>(values.size());
        boolean waits = false;
        for (String value : values) {
            Waiter waiter = new Waiter(new Asked(value.strip(), system), new CompletableFuture<>());
            Optional<Row> known = own.get(waiter.asked());
            known = known == null ? remembered.get(waiter.asked()) : known;
            if (known == null) {
                waiting.add(waiter);
                waits = true;
            } else {
                waiter.answer().complete(known);
            }
            answers.add(waiter.answer());
        }
        if (waits) {
            answerWaiting(answers);
        }
        return answers.stream().map(CompletableFuture::join).toList();
    }

    /** One query serves every thread that has asked meanwhile. */
    private synchronized void answerWaiting(List<CompletableFuture<Optional<Row>>> wanted) {
        if (wanted.stream().allMatch(CompletableFuture::isDone)) {
            return;
        }
        List<Waiter> served =
                Stream.generate(waiting::poll).takeWhile(Objects::nonNull).toList();
        try {
            Map<Asked, Optional<Row>> found = match(served.stream().map(Waiter::asked));
            remember(found);
            served.forEach(waiter -> waiter.answer().complete(found.get(waiter.asked())));
        } finally {
            // If the query has failed, no thread is left waiting.
            served.forEach(waiter -> waiter.answer().cancel(false));
            if (closed) {
                close();
            }
        }
    }

    private Map<Asked, Optional<Row>> match(Stream<Asked> values) {
        Matching open = matching == null ? start() : matching;
        List<Asked> asked = values.distinct().toList();
        Scratch uploaded = open.engine()
                .upload(
                        "values",
                        List.of(
                                new Column("place", SqlType.INTEGER),
                                new Column("value", SqlType.TEXT),
                                new Column("system", SqlType.TEXT)),
                        IntStream.range(0, asked.size())
                                .mapToObj(place -> new Row(Arrays.asList(
                                        (long) place,
                                        asked.get(place).value(),
                                        asked.get(place).system())))
                                .iterator());
        Map<Asked, Optional<Row>> found = new HashMap<>();
        open.engine().stream(
                "SELECT place, code FROM (" + open.matcher().codes(uploaded.toString()) + ") c",
                row -> found.put(
                        asked.get((int) row.number(0)),
                        Optional.ofNullable(row.get(1)).map(code -> byCode.get(code.toString()))));
        open.engine().release(uploaded);
        return found;
    }

    private void remember(Map<Asked, Optional<Row>> found) {
        if (remembered.size() + found.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        found.forEach((one, answer) -> {
            if (one.value().length() + String.valueOf(one.system()).length() <= LONGEST_REMEMBERED) {
                remembered.put(one, answer);
            }
        });
    }

    /** The codes, names and translated values, as they are spelt. */
    private Stream<Asked> ownSpellings() {
        return Stream.concat(
                masterTexts.rows().stream()
                        .flatMap(row -> Stream.of(new Asked(row.text(0), null), new Asked(row.text(1), null))),
                translations().stream()
                        .flatMap(grid -> grid.rows().stream())
                        .map(row -> new Asked(row.text(1), (String) row.get(2))));
    }

    private Matching start() {
        Engine engine = DuckDb.inMemory(zone);
        Function<Grid, LookupTarget> upload = part -> LookupTarget.of(
                engine,
                name(),
                engine.upload("part", part.columns(), part.rows().iterator()).table(),
                List.of());
        Matching started = new Matching(
                engine,
                new Matcher(
                        engine,
                        new Conversions(engine),
                        definition,
                        upload.apply(masterTexts),
                        translationTexts == null ? null : upload.apply(translationTexts)));
        matching = started;
        own = match(ownSpellings());
        return started;
    }

    /** Frees the engine. A caller that comes late is still answered. */
    @Override
    public synchronized void close() {
        closed = true;
        if (matching != null) {
            matching.engine().close();
            matching = null;
        }
    }
}
