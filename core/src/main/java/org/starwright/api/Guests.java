package org.starwright.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * The calls with {@link Courtesy} that one process has in one warehouse. They share one DuckDB instance, which is open
 * either read-only or, for the sake of a rehearsal, for writing.
 */
final class Guests {
    /** What a guest needs. */
    enum Need {
        /** It reads what is committed, and can do so beside a rehearsal. */
        READING,
        /** It lets another process read, so the warehouse must be open read-only. */
        READ_ONLY,
        /** It writes and rolls back. */
        REHEARSING,
        /** The same, beside no other rehearsal. */
        REHEARSING_ALONE;

        boolean writes() {
            return this == REHEARSING || this == REHEARSING_ALONE;
        }
    }

    private final List<Stay> present = new ArrayList<>();
    private int waitingRehearsals;

    /** One guest's time in the warehouse. */
    final class Stay implements AutoCloseable {
        private final Need need;
        private final boolean writable;
        private volatile boolean rivalled;

        private Stay(Need need, boolean writable) {
            this.need = need;
            this.writable = writable;
        }

        /** Whether the warehouse is to be opened for writing. */
        boolean isWritable() {
            return writable;
        }

        /** Whether it is a rehearsal, and another has been there at the same time. */
        boolean wasRivalled() {
            return rivalled;
        }

        @Override
        public void close() {
            leave(this);
        }
    }

    synchronized Stay enter(Need need, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        int waiting = need.writes() ? 1 : 0;
        waitingRehearsals += waiting;
        try {
            while (!admits(need)) {
                long left = Duration.ofNanos(deadline - System.nanoTime()).toMillis();
                if (left <= 0) {
                    throw BusyException.guests();
                }
                wait(left);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw BusyException.guests();
        } finally {
            waitingRehearsals -= waiting;
            notifyAll();
        }
        Stay stay = new Stay(need, need.writes() || !rehearsals().isEmpty());
        present.add(stay);
        if (rehearsals().size() > 1) {
            rehearsals().forEach(rehearsal -> rehearsal.rivalled = true);
        }
        return stay;
    }

    private boolean admits(Need need) {
        if (!rehearsals().isEmpty()) {
            return need == Need.READING
                    || (need == Need.REHEARSING && rehearsals().stream().allMatch(other -> other.need == need));
        }
        if (need.writes() || present.stream().anyMatch(Stay::isWritable)) {
            return present.isEmpty();
        }
        // Readers hold back for a rehearsal, unless that is waiting for a request's SQL, which may take seconds.
        return waitingRehearsals == 0
                || (need == Need.READING && present.stream().anyMatch(stay -> stay.need == Need.READ_ONLY));
    }

    private List<Stay> rehearsals() {
        return present.stream().filter(stay -> stay.need.writes()).toList();
    }

    private synchronized void leave(Stay stay) {
        present.remove(stay);
        notifyAll();
    }

    /** Returns once all have left. */
    synchronized void awaitNone() {
        try {
            while (!present.isEmpty()) {
                wait();
            }
        } catch (InterruptedException stopped) {
            // Opening the warehouse waits for them too.
            Thread.currentThread().interrupt();
        }
    }
}
