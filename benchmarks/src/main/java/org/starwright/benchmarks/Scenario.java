package org.starwright.benchmarks;

import org.jspecify.annotations.Nullable;

/**
 * A line of the report: a trial, and what it is held against.
 *
 * @param mostRatio the target for its time, in times the baseline's; 0 for none
 * @param mostMegabytes the target for its peak memory; 0 for none
 */
record Scenario(Trial subject, @Nullable Trial baseline, double mostRatio, int mostMegabytes) {
    static Scenario of(Trial subject) {
        return new Scenario(subject, null, 0, 0);
    }

    Scenario against(Trial other) {
        return new Scenario(subject, other, mostRatio, mostMegabytes);
    }

    Scenario within(double ratio, Trial other) {
        return new Scenario(subject, other, ratio, mostMegabytes);
    }

    Scenario inMegabytes(int megabytes) {
        return new Scenario(subject, baseline, mostRatio, megabytes);
    }

    String name() {
        return subject.name();
    }
}
