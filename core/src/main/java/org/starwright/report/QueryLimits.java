package org.starwright.report;

import java.time.Duration;

/** What a query from a request may take. */
public record QueryLimits(int rows, Duration time) {
    public static final QueryLimits DEFAULT = new QueryLimits(10_000, Duration.ofSeconds(10));

    public QueryLimits rows(int most) {
        return new QueryLimits(most, time);
    }
}
