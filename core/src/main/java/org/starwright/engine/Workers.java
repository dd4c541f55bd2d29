package org.starwright.engine;

import java.io.Serializable;
import java.util.List;

/** Runs Java code that reads files: on this process's threads, or on the machines of a {@link Cluster}. */
public interface Workers {
    /**
     * Code that may run on another machine, and more than once. What it captures and returns must be made of records,
     * collections, paths and {@link Serializable} objects.
     */
    interface Task<T> extends Serializable {
        T run();
    }

    /** Into how many tasks the work is best divided. */
    int shares();

    /** The tasks' results, in their order. All have ended before the earliest one's failure is raised. */
    <T> List<T> run(List<Task<T>> tasks);

    default <T> T run(Task<T> task) {
        return run(List.of(task)).get(0);
    }
}
