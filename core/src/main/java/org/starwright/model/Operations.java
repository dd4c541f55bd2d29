package org.starwright.model;

/** The model's jobs and exports. */
public record Operations() {}
