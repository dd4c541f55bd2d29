package org.starwright.source;

import java.util.Optional;
import java.util.function.Supplier;

/**
 * Asks for each staged row's digest, and offers those of the rows that need not be staged again.
 *
 * @param meaning all that decides what a row's values mean, so that a digest fits only while that is the same
 * @param stored asked for only if the source is large
 */
public record Familiarity(String meaning, Supplier<Optional<Stored>> stored) {
    /**
     * The rows that an object holds.
     *
     * @param relation has each one's {@code number} and its {@code digest}, which may be null
     */
    public record Stored(String relation, long size) {}
}
