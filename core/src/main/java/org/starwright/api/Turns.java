package org.starwright.api;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.engine.duckdb.WaitingNotice;
import org.starwright.error.StarwrightException;

/** Settles who has one warehouse: commands come first, and calls made with {@link Courtesy} are guests. */
final class Turns {
    private static final Map<Path, Turns> BY_WAREHOUSE = new ConcurrentHashMap<>();
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(20);
    private static final int WATCHES_BEFORE_CLOSING = 10;

    private final Path warehouse;
    private final WaitingNotice notice;
    private final Guests guests = new Guests();
    private final AtomicInteger commands = new AtomicInteger();

    private Turns(Path warehouse) {
        this.warehouse = warehouse;
        this.notice = new WaitingNotice(warehouse);
    }

    static Turns at(Path warehouse) {
        return BY_WAREHOUSE.computeIfAbsent(warehouse.toAbsolutePath().normalize(), Turns::new);
    }

    /** Sends this process's guests away, and keeps them out for the length of the work. */
    <T> T command(Supplier<T> work) {
        commands.incrementAndGet();
        try {
            guests.awaitNone();
            return work.get();
        } finally {
            commands.decrementAndGet();
        }
    }

    /**
     * Does work that is cancelled as soon as a command wants the warehouse.
     *
     * @param patience how long to wait for other guests
     * @param work closes the engine
     */
    <T> T visit(Guests.Need need, Duration patience, ZoneId zone, Function<Engine, T> work) {
        try (Guests.Stay stay = guests.enter(need, patience)) {
            if (isWanted()) {
                throw BusyException.warehouse();
            }
            Optional<Engine> opened =
                    stay.isWritable() ? DuckDb.openIfFree(warehouse, zone) : DuckDb.openConfinedIfFree(warehouse, zone);
            try {
                return watched(opened.orElseThrow(BusyException::warehouse), work);
            } catch (StarwrightException failure) {
                if (!stay.wasRivalled()) {
                    throw failure;
                }
            }
        }
        // Two rehearsals that write the same table conflict.
        return visit(Guests.Need.REHEARSING_ALONE, patience, zone, work);
    }

    /** Work that is busy outside the engine, as with a large file or a slow server, has the engine closed under it. */
    private <T> T watched(Engine engine, Function<Engine, T> work) {
        AtomicInteger wantedTimes = new AtomicInteger();
        Repetition watch = Repetition.every(WATCH_INTERVAL, () -> {
            if (wantedTimes.get() > 0 || isWanted()) {
                notice.answer();
                if (wantedTimes.incrementAndGet() == WATCHES_BEFORE_CLOSING) {
                    new Thread(engine::close, "starwright-closing").start();
                }
            }
        });
        Repetition canceller = Repetition.every(WATCH_INTERVAL, () -> {
            if (wantedTimes.get() > 0) {
                engine.cancel();
            }
        });
        try (watch;
                canceller) {
            return work.apply(engine);
        } catch (RuntimeException failure) {
            throw wantedTimes.get() > 0 ? BusyException.warehouse() : failure;
        }
    }

    private boolean isWanted() {
        return commands.get() > 0 || notice.isPosted();
    }
}
