package org.starwright.explore;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.duckdb.DuckDb;

/** The inside of a {@link Sandbox}. It answers each line of JSON with a grid, or with the engine's refusal. */
public final class SandboxMain {
    private SandboxMain() {}

    /** Queries run on another thread, so that this one sees the end of its input, which is that of the studio. */
    public static void main(String[] arguments) throws IOException {
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> Runtime.getRuntime().halt(1));
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            JSON.std.listFrom(JSON.std.asString(GridJson.write(GridSink.query(engine, "SELECT 'warm', 1.5", 1))));
        }
        ExecutorService worker = Executors.newSingleThreadExecutor();
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        questions.lines().forEach(line -> worker.execute(() -> reply(line)));
        Runtime.getRuntime().halt(0);
    }

    private static void reply(String line) {
        try {
            System.out.write(
                    (JSON.std.asString(answer(JSON.std.listFrom(line))) + "\n").getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object answer(List<Object> question) {
        Optional<Engine> opened =
                DuckDb.openConfinedIfFree(Path.of((String) question.get(0)), ZoneId.of((String) question.get(1)));
        if (opened.isEmpty()) {
            return "Another program has the warehouse open.";
        }
        try (Engine engine = opened.get()) {
            return GridJson.write(GridSink.query(engine, (String) question.get(2), (Integer) question.get(3)));
        } catch (EngineException refusal) {
            return String.valueOf(refusal.getMessage());
        }
    }
}
