package org.starwright.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.error.MissingException;
import org.starwright.error.StarwrightException;
import org.starwright.explore.DictionaryRows;
import org.starwright.explore.HeldDictionary;
import org.starwright.model.Dictionary;
import org.starwright.model.Model;
import org.starwright.model.read.ModelReader;
import org.starwright.plan.Dataset;
import org.starwright.semantic.Versions;
import org.starwright.state.States;

/**
 * A project's stored dictionaries as they were last committed. It holds copies, which it renews whenever the warehouse
 * has changed and is free, so it answers while a run has the warehouse or the model is being edited.
 */
public final class DictionaryService implements AutoCloseable {
    private static final Duration IDLE_LOOK = Duration.ofMillis(250);
    private static final Duration LEAST_PAUSE = Duration.ofMillis(25);

    /** Coarse file systems keep times to two seconds, so a file this fresh may change again under the same stamp. */
    private static final Duration CLOCK_GRAIN = Duration.ofSeconds(2);

    /** Spark's warehouse has no one file to watch. */
    private static final Duration SPARK_LOOK = Duration.ofSeconds(10);

    /** How long the first requests wait for a run to hand the dictionaries over. */
    private static final Duration HAND_OVER_WAIT = Duration.ofSeconds(3);

    private final Path directory;
    private final ProjectOptions options;
    private final ReentrantLock renewing = new ReentrantLock();
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "starwright-dictionaries");
        thread.setDaemon(true);
        return thread;
    });
    private final Future<?> watching;

    private volatile @Nullable Map<String, Copy> copies;
    private volatile RuntimeException obstacle = BusyException.warehouse();
    private volatile long nextLook = System.nanoTime();
    private volatile long waitsUntil = System.nanoTime();
    private @Nullable HandOver asked;
    private @Nullable Model model;
    private String modelStamp = "";
    private String copiedStamp = "";

    /** The version differs whenever the dictionary's definition or rows do. */
    private record Copy(String version, HeldDictionary dictionary) {}

    public DictionaryService(Path directory, ProjectOptions options) {
        this.directory = directory;
        this.options = options;
        // Without this, a run that began before the first request would find the service without its copies.
        this.watching = watcher.scheduleWithFixedDelay(this::look, 0, IDLE_LOOK.toMillis(), TimeUnit.MILLISECONDS);
    }

    public List<HeldDictionary> all() {
        return current().values().stream().map(Copy::dictionary).toList();
    }

    public HeldDictionary named(String name) {
        Map<String, Copy> held = current();
        Copy copy = held.get(name.toLowerCase(Locale.ROOT));
        if (copy == null) {
            throw MissingException.of("stored dictionary", name, held.keySet());
        }
        return copy.dictionary();
    }

    private Map<String, Copy> current() {
        if (copies == null || System.nanoTime() - nextLook >= 0) {
            look();
        }
        while (copies == null && System.nanoTime() - waitsUntil < 0) {
            LockSupport.parkNanos(LEAST_PAUSE.toNanos());
            look();
        }
        Map<String, Copy> held = copies;
        if (held == null) {
            throw obstacle;
        }
        return held;
    }

    /** Callers wait for a renewal that is under way, and so see what was committed before they asked. */
    private void look() {
        renewing.lock();
        try {
            if (!watcher.isShutdown() && (copies == null || System.nanoTime() - nextLook >= 0)) {
                renewOrKeep();
                nextLook = System.nanoTime() + LEAST_PAUSE.toNanos();
            }
        } finally {
            renewing.unlock();
        }
    }

    private void renewOrKeep() {
        try {
            Model known = model;
            if (known == null || !stamp(known).equals(copiedStamp)) {
                renew(model());
            }
        } catch (RuntimeException failure) {
            obstacle = failure;
        }
    }

    /** The model as it is now, or the last one that was right. */
    private Model model() {
        Model known = model;
        if (known != null && stamp(known).equals(modelStamp)) {
            return known;
        }
        String before = known == null ? "" : stamp(known);
        try {
            known = Explorer.open(directory, options).model();
        } catch (StarwrightException wrong) {
            if (known == null) {
                throw wrong;
            }
        }
        model = known;
        modelStamp = before;
        return known;
    }

    private void renew(Model current) {
        String stamp = stamp(current);
        try {
            copies = DictionaryRows.stored(current).isEmpty()
                    ? Map.of()
                    : new Warehouse(current).visit(Guests.Need.READING, Duration.ZERO, engine -> copy(current, engine));
            copiedStamp = stamp;
        } catch (BusyException running) {
            if (copies == null) {
                askTheRun(current);
            }
            throw running;
        } finally {
            if (copies != null) {
                withdraw();
            }
        }
    }

    private Map<String, Copy> copy(Model current, Engine engine) {
        States states = States.of(engine);
        Versions versions = new Versions(engine, states);
        Map<String, Copy> before = Objects.requireNonNullElse(copies, Map.of());
        Map<String, Copy> after = new LinkedHashMap<>();
        for (Dictionary dictionary : DictionaryRows.stored(current)) {
            String name = dictionary.name();
            if (DictionaryRows.exist(dictionary, states)) {
                String version = dictionary.header().signature()
                        + states.get(name).columns
                        + versions.anywhere(name)
                        + versions.anywhere(Dataset.translationOf(name));
                Copy known = before.get(name);
                after.put(
                        name,
                        known != null && known.version().equals(version)
                                ? known
                                : new Copy(
                                        version,
                                        new HeldDictionary(
                                                dictionary, DictionaryRows.read(dictionary, engine, states))));
            }
        }
        return after;
    }

    private void askTheRun(Model current) {
        if (asked == null) {
            asked = new HandOver(current);
            // An answer that a killed run has left is out of date.
            asked.clear();
            waitsUntil = System.nanoTime() + HAND_OVER_WAIT.toNanos();
        }
        asked.collect().ifPresent(handed -> {
            Map<String, Copy> after = new LinkedHashMap<>();
            for (Dictionary dictionary : DictionaryRows.stored(current)) {
                DictionaryRows rows = handed.get(dictionary.name());
                if (rows != null) {
                    after.put(dictionary.name(), new Copy("", new HeldDictionary(dictionary, rows)));
                }
            }
            copies = after;
        });
    }

    private void withdraw() {
        if (asked != null) {
            asked.clear();
            asked = null;
        }
    }

    private String stamp(Model known) {
        return stamp(directory.resolve(ModelReader.MODEL_FILE))
                + (known.spark() == null
                        ? stamp(known.warehouse()) + stamp(Path.of(known.warehouse() + ".wal"))
                        : String.valueOf(System.nanoTime() / SPARK_LOOK.toNanos()));
    }

    /** It only asks the file system: opening the warehouse's file would release this process's lock on it. */
    private static String stamp(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            boolean settled =
                    found.lastModifiedTime().toInstant().isBefore(Instant.now().minus(CLOCK_GRAIN));
            return List.of(found.size(), found.lastModifiedTime(), settled) + String.valueOf(found.fileKey());
        } catch (IOException absent) {
            return "none";
        }
    }

    @Override
    public void close() {
        watching.cancel(false);
        watcher.shutdown();
        renewing.lock();
        try {
            withdraw();
        } finally {
            renewing.unlock();
        }
    }
}
