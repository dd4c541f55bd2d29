package org.starwright.source.stage;

import java.util.List;
import org.starwright.model.ReadOptions;
import org.starwright.source.Input;
import org.starwright.source.Memory;
import org.starwright.source.Part;

/** What an object wants read, and what its earlier loads settled. */
public record StageRequest(String object, List<Part> parts, List<Input> inputs, ReadOptions options, Memory memory) {}
