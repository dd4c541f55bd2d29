package org.starwright.report;

import java.time.LocalDateTime;
import java.util.List;

/**
 * What {@code undo} took back.
 *
 * @param run the run's number in {@code audit.runs}
 * @param remaining how many earlier runs can still be taken back
 */
public record UndoReport(long run, LocalDateTime asOf, List<String> objects, int remaining) {}
