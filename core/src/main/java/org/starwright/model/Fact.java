package org.starwright.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fact table. */
public record Fact(
        Header header, Rows rows, Loading loading, @Nullable Located time, List<Link> links, List<Measure> measures)
        implements ModelObject {
    /** A link to a dimension, calendar, clock or enumeration, stored as {@code NAME_key}. */
    public record Link(
            Located name,
            Located dimension,
            List<Located> by,
            @Nullable Located at,
            Unmatched unmatched) {}

    /** What a link does with a value that its dimension lacks. */
    public enum Unmatched {
        INFER,
        UNKNOWN,
        REJECT
    }

    @Override
    public List<Rows> parts() {
        return List.of(rows);
    }
}
