package org.starwright.row;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.starwright.report.ObjectReport;

/** The counts of what a run does to one object. */
public final class Tally {
    public long read;
    public long loaded;
    public long filtered;
    public long repeated;
    public long rejected;
    public long inserted;
    public long updated;
    public long deleted;
    public long nanos;

    private final Map<String, Long> notes = new LinkedHashMap<>();

    /** Counts something further, such as {@code members inferred in customer}. */
    public void note(long count, String what) {
        if (count > 0) {
            notes.merge(what, count, Long::sum);
        }
    }

    public ObjectReport report(String name, String kind) {
        long unchanged = read - loaded - filtered - repeated - rejected;
        return new ObjectReport(
                name,
                kind,
                new ObjectReport.RowCounts(loaded, unchanged, filtered, repeated, rejected),
                inserted,
                updated,
                deleted,
                notes.entrySet().stream()
                        .map(note -> note.getKey() + ": " + note.getValue())
                        .toList(),
                Duration.ofNanos(nanos));
    }
}
