package org.starwright.model;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shared dimension as the metastore holds it.
 *
 * @param text the file as it was read
 * @param project the folder of the project that saved it
 * @param members a Parquet file of its members, or else the warehouse that holds them
 * @param version differs whenever the Parquet file does; null where the members are in a warehouse
 */
public record StoredDimension(
        Definition definition,
        String text,
        Path project,
        Path members,
        @Nullable String version,
        Matching matching) {
    /**
     * How a fact finds its member.
     *
     * @param surrogate the column of surrogate keys; null where the provider has none
     * @param key the columns that a fact's values match
     * @param every a clock's step
     */
    public record Matching(
            @Nullable String surrogate,
            List<String> key,
            Kind kind,
            boolean history,
            boolean ignoreCase,
            @Nullable Duration every) {}

    /** The kinds of provider that match in their own way. */
    public enum Kind {
        DIMENSION,
        JUNK,
        CALENDAR,
        CLOCK
    }
}
