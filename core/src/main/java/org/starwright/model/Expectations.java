package org.starwright.model;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What must be true of an object before a run commits. */
public record Expectations(
        @Nullable Limit<Long> leastRows,
        @Nullable Limit<Duration> fresh,
        @Nullable Limit<Rows.Tolerance> mostInferred,
        List<Located> conditions) {

    /**
     * One bound.
     *
     * @param spelling its key and value as the user typed them
     */
    public record Limit<T>(T value, Located spelling) {}
}
