package org.starwright.engine;

import java.util.List;
import java.util.function.Supplier;

/** The threads of this process. */
public record Threads(int shares) implements Workers {
    /** With less, a second thread only gets in the way of the first and of Java's compilers. */
    private static final long LEAST_SHARE_BYTES = 32 << 20;

    /** As many as that many bytes are worth. */
    public static Threads reading(long bytes) {
        long worthwhile = bytes / Long.getLong("starwright.leastShareBytes", LEAST_SHARE_BYTES);
        return new Threads((int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), worthwhile)));
    }

    @Override
    public <T> List<T> run(List<Task<T>> tasks) {
        return tasks.parallelStream().map(Threads::outcome).toList().stream()
                .map(Supplier::get)
                .toList();
    }

    private static <T> Supplier<T> outcome(Task<T> task) {
        try {
            T result = task.run();
            return () -> result;
        } catch (RuntimeException failure) {
            return () -> {
                throw failure;
            };
        }
    }
}
