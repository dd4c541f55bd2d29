package org.starwright.target;

import java.util.List;

/**
 * An index of a copy.
 *
 * @param forRanges whether it is to serve ranges of a column that grows with the table
 */
public record Index(List<String> columns, boolean forRanges) {}
