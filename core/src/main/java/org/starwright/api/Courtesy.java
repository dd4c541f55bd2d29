package org.starwright.api;

/**
 * For a program that stays open beside scheduled runs. DuckDB's readers lock out a writer, so within {@link #extend}
 * each call that keeps nothing (a query, preview, check or plan) neither waits for the warehouse nor keeps another
 * command waiting: it stops with a {@link BusyException}.
 */
public final class Courtesy {
    private static final ThreadLocal<Boolean> EXTENDED = ThreadLocal.withInitial(() -> false);

    /** Some calls. */
    public interface Calls<E extends Exception> {
        void make() throws E;
    }

    private Courtesy() {}

    /** Holds for the calls that this thread makes, on any project. */
    public static <E extends Exception> void extend(Calls<E> calls) throws E {
        boolean before = EXTENDED.get();
        EXTENDED.set(true);
        try {
            calls.make();
        } finally {
            EXTENDED.set(before);
        }
    }

    static boolean isExtended() {
        return EXTENDED.get();
    }
}
