package org.starwright.fact;

import org.starwright.engine.Scratch;
import org.starwright.state.ObjectState;

/** Adds to a dimension, calendar or enumeration what a fact's link lacks. */
public interface Provider {
    /**
     * Adds the members with these business keys.
     *
     * @param keys distinct values, under the names and in the types of the target's linked columns
     * @return how many members, days or values were added
     */
    long provide(ObjectState target, Scratch keys);
}
