package org.starwright.model;

import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * What every object has.
 *
 * @param table the stored table's name: {@code stored_as}, or the name with its kind's prefix
 * @param stored false for {@code store: false}
 * @param signature a canonical text of all that the object's YAML says about its rows, free of positions, comments,
 *     layout and of keys that only describe it; equal signatures load alike
 */
public record Header(
        String name,
        Position position,
        String table,
        boolean stored,
        @Nullable String description,
        String signature) {}
