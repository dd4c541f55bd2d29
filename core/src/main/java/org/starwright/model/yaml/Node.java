package org.starwright.model.yaml;

import org.starwright.error.Position;

/** A piece of a YAML file. */
public sealed interface Node permits Scalar, Sequence, Mapping {
    Position position();

    default boolean isNull() {
        return false;
    }
}
