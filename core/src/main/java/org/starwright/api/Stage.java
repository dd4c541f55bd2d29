package org.starwright.api;

/** How far rows have come. */
public enum Stage {
    /** As read. */
    RAW,
    /** Typed, derived and checked. */
    VALID,
    /** In the warehouse. */
    STORED
}
