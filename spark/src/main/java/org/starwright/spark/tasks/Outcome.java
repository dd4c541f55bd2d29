package org.starwright.spark.tasks;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.error.StarwrightException;

/** What came of a task. If a refusal were thrown, Spark would log it, try again, and report whichever came first. */
public record Outcome<T>(@Nullable T result, @Nullable StarwrightException failure) {
    public static <T> Parcel<Outcome<T>> of(Supplier<T> task) {
        try {
            return new Parcel<>(new Outcome<>(task.get(), null));
        } catch (StarwrightException failure) {
            return new Parcel<>(new Outcome<>(null, failure));
        }
    }

    /** The results, unless there is a failure, of which the earliest is raised. */
    public static <T> List<T> results(List<Parcel<Outcome<T>>> outcomes) {
        return outcomes.stream().map(outcome -> outcome.open().get()).toList();
    }

    private T get() {
        if (failure != null) {
            throw failure;
        }
        return Objects.requireNonNull(result);
    }
}
