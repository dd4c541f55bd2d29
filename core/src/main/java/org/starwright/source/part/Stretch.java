package org.starwright.source.part;

/**
 * The rows of a file that start within a range of its bytes. The first is taken to start where a line does.
 *
 * @param linesBefore what is added to the lines' numbers
 */
public record Stretch(long from, long to, long linesBefore) {
    public static final Stretch WHOLE = new Stretch(0, Long.MAX_VALUE, 0);

    /** Where a reading found its first row to start and its last to end, and how many lines lay between. */
    public record Extent(long start, long end, long lines) {
        public static final Extent NONE = new Extent(0, 0, 0);
    }

    public boolean isFirst() {
        return from == 0;
    }
}
