package org.starwright.source.convert;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a column's text is to be read.
 *
 * @param convention null where it is open, so that only values that need none are read
 * @param patterns the Java patterns of its dates and times, the most common first
 * @param declared whether the model states the type, which makes {@code 007} a number and {@code Y} a boolean
 */
public record Spelling(@Nullable Convention convention, List<String> patterns, boolean declared) {}
