package org.starwright.source.stage;

import java.io.Serializable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.starwright.source.convert.Evidence;
import org.starwright.source.spool.Cleaning;

/** What has been seen of one input in one part, or in a stretch of one. */
final class Sightings implements Serializable {
    /** While a column's values agree, this many are enough to tell later what is usual in it. */
    private static final int USUAL_VALUES_COUNTED = 50;

    private final int position;
    private final Cleaning cleaning;
    private final Evidence evidence;
    private final @Nullable OddValues oddValues;

    /**
     * Starts with the given evidence.
     *
     * @param position the column's place in the part
     * @param oddValues null for a column that cannot turn out to be text
     */
    Sightings(int position, Cleaning cleaning, Evidence evidence, @Nullable OddValues oddValues) {
        this.position = position;
        this.cleaning = cleaning;
        this.evidence = evidence;
        this.oddValues = oddValues;
    }

    Evidence evidence() {
        return evidence;
    }

    void see(IntFunction<@Nullable String> cells) {
        String cell = cells.apply(position);
        String value = cell == null ? "" : cleaning.apply(cell);
        if (!value.isEmpty()) {
            evidence.add(value);
            if (oddValues != null && (evidence.isOnlyText() || oddValues.seen() < USUAL_VALUES_COUNTED)) {
                oddValues.see(value);
            }
        }
    }

    /** The same without the evidence. */
    Sightings restarted() {
        return new Sightings(position, cleaning, evidence.restarted(), oddValues);
    }

    /** The same for a worker, which shares nothing with these until it is {@link #add added}. */
    Sightings apart() {
        return new Sightings(
                position, cleaning, evidence.restarted(), oddValues == null ? null : oddValues.continued());
    }

    void add(Sightings later) {
        evidence.add(later.evidence);
        if (oddValues != null && later.oddValues != null) {
            oddValues.add(later.oddValues);
        }
    }
}
