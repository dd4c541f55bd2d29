package org.starwright.report;

/**
 * Some of the rows that pass a filter.
 *
 * @param total how many pass it
 * @param partial whether only the head of a large source was read
 */
public record RowPage(Grid grid, long total, boolean partial) {}
