package org.starwright.benchmarks;

import java.util.List;

/**
 * What a whole process took.
 *
 * @param megabytes its peak resident memory; 0 where the system does not tell
 */
record Measurement(double seconds, long megabytes) {
    /** The median time, with the highest peak. */
    static Measurement median(List<Measurement> measurements) {
        double[] times =
                measurements.stream().mapToDouble(Measurement::seconds).sorted().toArray();
        return new Measurement(
                (times[(times.length - 1) / 2] + times[times.length / 2]) / 2,
                measurements.stream().mapToLong(Measurement::megabytes).max().orElseThrow());
    }
}
