package org.starwright.model;

import java.util.Collection;
import java.util.List;
import org.starwright.error.Position;

/** A name or a piece of SQL from the model, and where it stands. */
public record Located(String text, Position position) {
    public static List<String> texts(Collection<Located> items) {
        return items.stream().map(Located::text).toList();
    }
}
