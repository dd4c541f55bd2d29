package org.starwright.generate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Scratch;
import org.starwright.plan.Step;

/**
 * A statement that a run has issued.
 *
 * @param group the objects that were being loaded together
 * @param rows the table that holds its rows, if they came from Java; the SQL then only begins the statement
 */
record Recorded(
        List<String> group, Step step, String sql, @Nullable Scratch rows) {}
