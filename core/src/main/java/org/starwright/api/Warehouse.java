package org.starwright.api;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.EngineException;
import org.starwright.engine.Store;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.error.StarwrightException;
import org.starwright.load.Failures;
import org.starwright.model.Model;
import org.starwright.model.SparkSettings;
import org.starwright.target.EarlySessions;

/** Opens a project's warehouse for the length of one call. */
final class Warehouse {
    static final Duration GUEST_WAIT = Duration.ofSeconds(5);

    private final Model model;
    private volatile @Nullable Engine open;

    Warehouse(Model model) {
        this.model = model;
    }

    boolean exists() {
        return model.spark() == null
                ? DuckDb.exists(model.warehouse())
                : read(engine -> !engine.tables().isEmpty());
    }

    /** For work that commits. A warehouse that a wrong model has caused to be made is removed again. */
    <T> T write(Function<Engine, T> work) {
        EarlySessions sessions = new EarlySessions(model);
        try (sessions) {
            return writeAlone(work);
        }
    }

    /** The same for work that no target follows. */
    <T> T writeAlone(Function<Engine, T> work) {
        if (model.spark() != null) {
            return onSpark(model.spark(), false, work);
        }
        boolean existed = exists();
        try {
            return lockAndUse(engine -> withEnoughMemory(engine, work));
        } catch (StarwrightException failure) {
            if (!existed && failure.category() == StarwrightException.Category.MODEL) {
                removeEmpty(failure);
            }
            throw failure;
        }
    }

    private void removeEmpty(StarwrightException failure) {
        try {
            // Another process may have made it, and loaded it, while this one waited.
            if (read(engine -> engine.tables().isEmpty())) {
                Files.deleteIfExists(model.warehouse());
            }
        } catch (IOException | StarwrightException e) {
            failure.addSuppressed(e);
        }
    }

    /** For work that writes and rolls back. */
    <T> T rehearse(Function<Engine, T> work) {
        if (model.spark() != null) {
            return onSpark(model.spark(), false, work);
        }
        Function<Engine, T> persistent = engine -> withEnoughMemory(engine, work);
        if (!exists()) {
            return use(DuckDb.inMemory(model.timezone()), persistent);
        }
        return Courtesy.isExtended() ? visit(Guests.Need.REHEARSING, GUEST_WAIT, persistent) : lockAndUse(persistent);
    }

    /** For work that only reads. Where there is no warehouse yet, it sees an empty one. */
    <T> T read(Function<Engine, T> work) {
        if (Courtesy.isExtended() || model.spark() != null) {
            return visit(work);
        }
        return exists()
                ? command(() -> DuckDb.openReadOnly(model.warehouse(), model.timezone()), work)
                : use(DuckDb.inMemory(model.timezone()), work);
    }

    /** Reads with {@link Courtesy}. */
    <T> T visit(Function<Engine, T> work) {
        return visit(Guests.Need.READING, GUEST_WAIT, work);
    }

    /** The same, waiting no longer than this for the other guests of this process. */
    <T> T visit(Guests.Need need, Duration patience, Function<Engine, T> work) {
        if (model.spark() != null) {
            return onSpark(model.spark(), true, work);
        }
        return turns().visit(need, patience, model.timezone(), engine -> use(engine, work));
    }

    /** There no one waits for a turn, and a run that another has overtaken fails. */
    private <T> T onSpark(SparkSettings settings, boolean readOnly, Function<Engine, T> work) {
        try {
            return use(Store.of(settings).open(model, settings, readOnly), work);
        } catch (StarwrightException failure) {
            throw model.databases().redact(failure);
        }
    }

    private <T> T lockAndUse(Function<Engine, T> work) {
        return command(
                () -> DuckDb.open(model.warehouse(), model.timezone()),
                engine -> HandOver.during(model, () -> work.apply(engine)));
    }

    private <T> T command(Supplier<Engine> opener, Function<Engine, T> work) {
        return turns().command(() -> use(opener.get(), work));
    }

    private Turns turns() {
        return Turns.at(model.warehouse());
    }

    /** Work that could not spill enough has been rolled back, and is done over with more memory while there is any. */
    private static <T> T withEnoughMemory(Engine engine, Function<Engine, T> work) {
        while (true) {
            try {
                return work.apply(engine);
            } catch (EngineException | StarwrightException failure) {
                Throwable cause = failure instanceof EngineException ? failure : failure.getCause();
                if (!(cause instanceof EngineException refusal
                        && refusal.isOutOfMemory()
                        && engine.allowMoreMemory())) {
                    throw failure;
                }
            }
        }
    }

    private <T> T use(Engine opened, Function<Engine, T> work) {
        open = opened;
        try (Engine engine = opened) {
            return work.apply(engine);
        } catch (EngineException failure) {
            throw model.databases().redact(Failures.explain(failure, null, "The command failed"));
        } catch (StarwrightException failure) {
            throw model.databases().redact(failure);
        } finally {
            open = null;
        }
    }

    void cancel() {
        Engine engine = open;
        if (engine != null) {
            engine.cancel();
        }
    }
}
