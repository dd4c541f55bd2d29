package org.starwright.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.starwright.engine.Engine;
import org.starwright.engine.duckdb.WaitingNotice;

/** Settles who has one warehouse: commands come first, and calls made with {@link Courtesy} are guests. */
final class Turns {
    private static final Map<Path, Turns> BY_WAREHOUSE = new ConcurrentHashMap<>();
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(20);
    private static final int WATCHES_BEFORE_CLOSING = 10;

    private final WaitingNotice notice;
    private final ReadWriteLock guests = new ReentrantReadWriteLock();
    private final AtomicInteger commands = new AtomicInteger();

    private Turns(Path warehouse) {
        this.notice = new WaitingNotice(warehouse);
    }

    static Turns at(Path warehouse) {
        return BY_WAREHOUSE.computeIfAbsent(warehouse.toAbsolutePath().normalize(), Turns::new);
    }

    /** Sends this process's guests away, and keeps them out for the length of the work. */
    <T> T command(Supplier<T> work) {
        commands.incrementAndGet();
        try {
            awaitGuests();
            return work.get();
        } finally {
            commands.decrementAndGet();
        }
    }

    @SuppressWarnings("LockNotBeforeTry") // Getting the lock is all that is wanted of it.
    private void awaitGuests() {
        guests.writeLock().lock();
        guests.writeLock().unlock();
    }

    /**
     * Does work that is cancelled as soon as a command wants the warehouse.
     *
     * @param patience how long to wait for other guests
     * @param opener gives nothing if the warehouse is locked
     * @param work closes the engine
     */
    <T> T visit(boolean writes, Duration patience, Supplier<Optional<Engine>> opener, Function<Engine, T> work) {
        Lock lock = writes ? guests.writeLock() : guests.readLock();
        enter(lock, patience);
        try {
            if (isWanted()) {
                throw BusyException.warehouse();
            }
            return watched(opener.get().orElseThrow(BusyException::warehouse), work);
        } finally {
            lock.unlock();
        }
    }

    private static void enter(Lock lock, Duration patience) {
        try {
            if (lock.tryLock(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        throw new BusyException("A plan, a preview or a query has the warehouse for now.", false);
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
