package org.starwright.report;

import java.util.List;
import org.starwright.sql.Column;

/**
 * What each column holds.
 *
 * @param rows how many rows were looked at
 * @param total how many there are, as far as they were read
 * @param partial whether only the head of a large source was read
 */
public record Profile(long rows, long total, boolean partial, List<Entry> columns) {
    /** One column. Null counts in none of its figures. */
    public record Entry(
            Column column, long filled, long distinct, String least, String greatest, List<Frequency> commonest) {}

    /** A value, and how many rows have it. */
    public record Frequency(String value, long rows) {}
}
