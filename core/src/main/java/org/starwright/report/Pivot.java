package org.starwright.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;

/**
 * A model's measures, laid out by some attributes down and one across.
 *
 * @param down the attributes of the lines
 * @param across the values of the attribute across; empty if there is none
 * @param total the measures over all lines; null unless totals were asked for
 * @param truncated whether a limit has left lines or columns out
 */
public record Pivot(
        List<String> down,
        List<String> across,
        List<String> measures,
        List<Line> lines,
        @Nullable Line total,
        boolean truncated) {
    /**
     * One line.
     *
     * @param cells the measures for each value across, and then for all of them if that was asked for or there are none
     */
    public record Line(List<String> labels, List<Row> cells) {}
}
