package org.starwright.report;

/** Hears what a job is doing, on the job's thread. */
public interface JobListener extends RunListener {
    JobListener SILENT = new JobListener() {};

    /** A sentence about the job's course, such as that a step begins or is skipped. */
    default void progress(String sentence) {}

    default void warning(String sentence) {}

    /** A {@code run} step has succeeded. */
    default void ran(RunReport report) {}
}
