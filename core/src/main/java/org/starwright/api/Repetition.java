package org.starwright.api;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A brief action that is repeated on a timer's thread until this is closed. */
final class Repetition implements AutoCloseable {
    private static final ScheduledExecutorService TIMER = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "starwright-timer");
        thread.setDaemon(true);
        return thread;
    });

    private final Future<?> scheduled;

    private Repetition(Future<?> scheduled) {
        this.scheduled = scheduled;
    }

    static Repetition every(Duration interval, Runnable action) {
        return new Repetition(
                TIMER.scheduleWithFixedDelay(action, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS));
    }

    @Override
    public void close() {
        scheduled.cancel(false);
    }
}
