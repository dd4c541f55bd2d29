package org.starwright.model;

/** The semantic layer as the model declares it: shared dimensions, models and the metastore. */
public record Semantics() {}
