package org.starwright.report;

import java.time.Duration;
import java.util.List;

/**
 * What a run did to one object.
 *
 * @param kind {@code table}, {@code dimension}, {@code fact} and so on
 * @param rows what became of each row that was read
 * @param inserted stored rows that were added; for a dimension, members
 * @param notes further counts as phrases, such as {@code 3 members inferred in customer}
 */
public record ObjectReport(
        String name,
        String kind,
        RowCounts rows,
        long inserted,
        long updated,
        long deleted,
        List<String> notes,
        Duration elapsed) {
    /**
     * Each row that was read counts in exactly one of these.
     *
     * @param loaded rows that added, changed or deleted something
     * @param repeated rows that another row of the same load repeats or supersedes
     */
    public record RowCounts(long loaded, long unchanged, long filtered, long repeated, long rejected) {
        public static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0);

        public long read() {
            return loaded + unchanged + filtered + repeated + rejected;
        }
    }
}
