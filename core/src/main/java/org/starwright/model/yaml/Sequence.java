package org.starwright.model.yaml;

import java.util.List;
import org.starwright.error.Position;

/** A list. */
public record Sequence(List<Node> items, Position position) implements Node {}
