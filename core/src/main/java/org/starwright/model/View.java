package org.starwright.model;

/** A SELECT over other objects. */
public record View(Header header, Located sql) implements ModelObject {}
