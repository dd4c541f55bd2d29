package org.starwright.model;

import java.util.List;
import org.starwright.error.Position;

/** Says that these columns of one object hold those columns' values of another. */
public record Relation(String from, List<String> fromColumns, String to, List<String> toColumns, Position position) {}
