package org.starwright.explore;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.report.Grid;

/**
 * A process that runs SQL from requests. DuckDB cannot interrupt one long call of a function, but a process can be ended
 * at once, and its lock on the warehouse goes with it.
 */
public final class Sandbox {
    private static final int MOST_AT_ONCE = 4;
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Semaphore PLACES = new Semaphore(MOST_AT_ONCE);
    private static final BlockingQueue<Sandbox> IDLE = new ArrayBlockingQueue<>(MOST_AT_ONCE);

    private final Process process;
    private final Writer questions;
    private final BufferedReader answers;

    private Sandbox() {
        try {
            process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-XX:-UsePerfData",
                            "-Xms16m",
                            "-Xlog:disable",
                            "-XX:+DisplayVMOutputToStderr",
                            "-Duser.timezone=UTC",
                            "-Djava.io.tmpdir=" + FileUtils.getTempDirectoryPath(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            SandboxMain.class.getName())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw StarwrightException.system("The process for queries cannot be started: " + e, null, e);
        }
        questions = process.outputWriter(StandardCharsets.UTF_8);
        answers = process.inputReader(StandardCharsets.UTF_8);
    }

    /** Starts one ahead of the first query. It ends with this program. */
    public static void prepare() {
        if (IDLE.isEmpty()) {
            new Sandbox().rest();
        }
    }

    /** The same read-only engine, except that what it is told to stream into a {@link GridSink} runs in a sandbox. */
    public static Engine around(Engine engine, Model model) {
        return (Engine) Proxy.newProxyInstance(
                Engine.class.getClassLoader(), new Class<?>[] {Engine.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("stream") && arguments[1] instanceof GridSink sink) {
                        sink.take(query(engine, model, (String) arguments[0], sink.limit()));
                        return null;
                    }
                    try {
                        return method.invoke(engine, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    private static Grid query(Engine engine, Model model, String query, int limit) {
        while (!PLACES.tryAcquire()) {
            LockSupport.parkNanos(POLL.toNanos());
            stopIfCancelled(engine);
        }
        try {
            Sandbox sandbox = Stream.generate(IDLE::poll)
                    .takeWhile(Objects::nonNull)
                    .filter(idle -> idle.process.isAlive())
                    .findFirst()
                    .orElseGet(Sandbox::new);
            Object answer = sandbox.ask(
                    engine,
                    List.of(model.warehouse().toString(), model.timezone().getId(), query, limit));
            if (answer instanceof String refusal) {
                throw new EngineException(refusal, query, null);
            }
            return GridJson.read(answer);
        } finally {
            PLACES.release();
        }
    }

    /** A cancelled engine refuses every statement. */
    private static void stopIfCancelled(Engine engine) {
        engine.query("SELECT 1");
    }

    private Object ask(Engine engine, List<Object> question) {
        CompletableFuture<Object> answer = CompletableFuture.supplyAsync(
                () -> exchange(question), task -> new Thread(task, "starwright-sandbox").start());
        try {
            while (true) {
                try {
                    Object given = answer.get(POLL.toMillis(), TimeUnit.MILLISECONDS);
                    rest();
                    return given;
                } catch (TimeoutException notYet) {
                    stopIfCancelled(engine);
                }
            }
        } catch (InterruptedException | ExecutionException lost) {
            end();
            throw StarwrightException.data(null, "The process for queries ended without an answer.", "Ask for less.");
        } catch (RuntimeException cancelled) {
            end();
            prepare();
            throw cancelled;
        }
    }

    private Object exchange(List<Object> question) {
        try {
            questions.write(JSON.std.asString(question) + "\n");
            questions.flush();
            return JSON.std.anyFrom(Objects.requireNonNull(answers.readLine()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void rest() {
        if (!IDLE.offer(this)) {
            end();
        }
    }

    private void end() {
        process.destroyForcibly().onExit().join();
        // What the engine has spilt.
        FileUtils.deleteQuietly(new File(FileUtils.getTempDirectory(), "starwright-" + process.pid()));
    }
}
