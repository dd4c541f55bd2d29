package org.starwright.api;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** An action that is repeated until this is closed. Each has its own thread, since cancelling a statement can block. */
final class Repetition implements AutoCloseable {
    private volatile boolean closed;

    private Repetition() {}

    static Repetition every(Duration interval, Runnable action) {
        Repetition repetition = new Repetition();
        Thread thread = new Thread(() -> repetition.repeat(interval, action), "starwright-timer");
        thread.setDaemon(true);
        thread.start();
        return repetition;
    }

    private void repeat(Duration interval, Runnable action) {
        LockSupport.parkNanos(interval.toNanos());
        while (!closed) {
            action.run();
            LockSupport.parkNanos(interval.toNanos());
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
