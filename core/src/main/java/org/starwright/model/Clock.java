package org.starwright.model;

import java.time.Duration;
import java.util.List;

/**
 * A dimension of the times of day.
 *
 * @param rows the user's own columns over the generated ones; the source is {@link Source.Generated}
 */
public record Clock(Header header, Rows rows, Duration every) implements ModelObject {
    @Override
    public List<Rows> parts() {
        return List.of(rows);
    }
}
