package org.starwright.api;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.explore.DictionaryRows;
import org.starwright.explore.GridJson;
import org.starwright.model.Dictionary;
import org.starwright.model.Model;
import org.starwright.report.Grid;
import org.starwright.state.States;

/**
 * How a {@link DictionaryService} that starts during a run gets the committed dictionaries. It leaves a file beside the
 * warehouse. The command that has the lock then reads them on a second connection, and answers with another file.
 */
final class HandOver implements AutoCloseable {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(100);

    private final Model model;
    private final Path question;
    private final Path answer;
    private boolean closed;

    HandOver(Model model) {
        this.model = model;
        this.question = Path.of(model.warehouse() + ".asked");
        this.answer = Path.of(model.warehouse() + ".dictionaries");
    }

    /** Answers for the length of some work, which has the warehouse open for writing. */
    static <T> T during(Model model, Supplier<T> work) {
        if (DictionaryRows.stored(model).isEmpty()) {
            return work.get();
        }
        HandOver handOver = new HandOver(model);
        Repetition watch = Repetition.every(WATCH_INTERVAL, handOver::answerIfAsked);
        try (handOver;
                watch) {
            return work.get();
        }
    }

    private synchronized void answerIfAsked() {
        try {
            if (!closed && question.toFile().delete()) {
                Optional<Engine> second = DuckDb.openIfFree(model.warehouse(), model.timezone());
                if (second.isPresent()) {
                    write(committed(second.get()));
                }
            }
        } catch (IOException | RuntimeException unanswered) {
            // The run matters more. The service asks again, or waits for its end.
        }
    }

    private Map<String, Object> committed(Engine second) {
        try (Engine engine = second) {
            engine.begin();
            States states = States.of(engine);
            Map<String, Object> dictionaries = new HashMap<>();
            for (Dictionary dictionary : DictionaryRows.stored(model)) {
                if (DictionaryRows.exist(dictionary, states)) {
                    DictionaryRows rows = DictionaryRows.read(dictionary, engine, states);
                    dictionaries.put(
                            dictionary.name(),
                            Stream.concat(
                                            Stream.of(rows.entries(), rows.masterTexts()),
                                            Stream.ofNullable(rows.translationTexts()))
                                    .map(GridJson::write)
                                    .toList());
                }
            }
            return dictionaries;
        }
    }

    /** The answer appears whole, and only those who may read the warehouse can read it. */
    private void write(Map<String, Object> dictionaries) throws IOException {
        Path draft = Files.createTempFile(
                Objects.requireNonNull(answer.toAbsolutePath().getParent()), ".dictionaries", ".tmp");
        try {
            JSON.std.write(dictionaries, draft.toFile());
            if (Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(model.warehouse()));
            }
            Files.move(draft, answer, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** The dictionaries by name, if the answer is there. Else it asks, and does not wait. */
    Optional<Map<String, DictionaryRows>> collect() {
        try {
            if (!Files.exists(answer)) {
                Files.write(question, new byte[0]);
                return Optional.empty();
            }
            Map<String, DictionaryRows> dictionaries = new HashMap<>();
            JSON.std.mapFrom(answer.toFile()).forEach((name, parts) -> {
                List<Grid> grids =
                        ((List<?>) parts).stream().map(GridJson::read).toList();
                dictionaries.put(
                        name, new DictionaryRows(grids.get(0), grids.get(1), grids.size() > 2 ? grids.get(2) : null));
            });
            return Optional.of(dictionaries);
        } catch (IOException unwritableOrGone) {
            return Optional.empty();
        }
    }

    /** Removes both files, whoever has left them. */
    void clear() {
        question.toFile().delete();
        answer.toFile().delete();
    }

    /** Waits for an answer that is being written, whose connection must not outlast the command's. */
    @Override
    public synchronized void close() {
        closed = true;
        clear();
    }
}
