package org.starwright.report;

/**
 * Some of the rows that pass a filter.
 *
 * @param total how many pass it
 * @param partial whether the source has further ones, which were not read
 */
public record RowPage(Grid grid, long total, boolean partial) {}
