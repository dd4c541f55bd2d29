package org.starwright.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cleaned or derived table. */
public record Table(
        Header header, Rows rows, Loading loading, @Nullable Tree tree) implements ModelObject {
    @Override
    public List<Rows> parts() {
        return List.of(rows);
    }
}
