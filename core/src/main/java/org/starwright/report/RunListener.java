package org.starwright.report;

/** Hears what a run is doing, on the run's thread. */
public interface RunListener {
    RunListener SILENT = new RunListener() {};

    /** A step begins, such as {@code read} of {@code sales}, after {@code done} of {@code total} steps. */
    default void step(String object, String action, int done, int total) {}

    /** The warehouse has committed, but the metastore, a target or an export has failed. That failure is thrown next. */
    default void committedAlone(RunReport report) {}
}
