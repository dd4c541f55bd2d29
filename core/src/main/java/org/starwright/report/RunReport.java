package org.starwright.report;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;

/**
 * What a run did or, for a plan, would do.
 *
 * @param run its number in {@code audit.runs}
 * @param structures each change to a table's structure, as a sentence
 * @param samples for a plan, a few of each object's changed rows
 */
public record RunReport(
        long run,
        LocalDateTime asOf,
        Duration elapsed,
        List<ObjectReport> objects,
        List<String> structures,
        List<String> warnings,
        List<Sample> samples) {
    /**
     * Changed rows of one table.
     *
     * @param rows each begins with {@code added}, {@code removed}, {@code before} or {@code after}, under the heading {@code change}
     */
    public record Sample(String object, List<String> headings, List<List<String>> rows) {}

    public ObjectReport object(String name) {
        return objects.stream()
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
