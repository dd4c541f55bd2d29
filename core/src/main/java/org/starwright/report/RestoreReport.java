package org.starwright.report;

/**
 * What a restore brought back.
 *
 * @param run the lost warehouse's last run that the target had
 */
public record RestoreReport(long run, int tables, long rows) {}
