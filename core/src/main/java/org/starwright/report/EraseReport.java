package org.starwright.report;

import java.util.List;
import java.util.Map;

/**
 * What {@code erase} did.
 *
 * @param run its number in {@code audit.runs}
 * @param blanked the columns that have lost a value, by object
 * @param notes what was done to targets and exports, as sentences
 */
public record EraseReport(long run, Map<String, List<String>> blanked, List<String> notes, List<String> warnings) {}
