package org.starwright.model;

import org.jspecify.annotations.Nullable;

/** A cleaned or derived table. */
public record Table(
        Header header, Rows rows, Loading loading, @Nullable Tree tree) implements ModelObject {}
