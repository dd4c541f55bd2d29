package org.starwright.row;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.model.ObjectKind;
import org.starwright.report.ObjectReport;
import org.starwright.sql.Sql;

/** The counts of what a run does to one object. */
public final class Tally {
    public long read;
    public long loaded;
    public long filtered;
    public long repeated;
    public long rejected;
    public long inserted;
    public long updated;

    /** The facts that a dimension has re-keyed, which count as updated once, whatever else changes them. */
    public final List<Scratch> rekeyed = new ArrayList<>();

    /** The translated columns of a first load in which every value was matched. */
    public final Set<String> whollyMatched = new HashSet<>();

    public long deleted;
    public long nanos;

    private final Map<String, Long> notes = new LinkedHashMap<>();
    private Reads earlier = new Reads(0, 0, 0, 0);

    private record Reads(long read, long filtered, long repeated, long rejected) {}

    /** Sets aside the counts of the rows read so far, which the report adds to those of the next load in this run. */
    public void startAnotherLoad() {
        earlier = withEarlier();
        read = 0;
        filtered = 0;
        repeated = 0;
        rejected = 0;
    }

    private Reads withEarlier() {
        return new Reads(
                earlier.read + read,
                earlier.filtered + filtered,
                earlier.repeated + repeated,
                earlier.rejected + rejected);
    }

    /** Counts something further, such as {@code members inferred in customer}. */
    public void note(long count, String what) {
        if (count > 0) {
            notes.merge(what, count, Long::sum);
        }
    }

    public ObjectReport report(String name, ObjectKind kind) {
        Reads all = withEarlier();
        long unchanged = all.read - loaded - all.filtered - all.repeated - all.rejected;
        return new ObjectReport(
                name,
                kind.toString(),
                new ObjectReport.RowCounts(loaded, unchanged, all.filtered, all.repeated, all.rejected),
                inserted,
                updated,
                deleted,
                notes.entrySet().stream()
                        .map(note -> note.getKey() + ": " + note.getValue())
                        .toList(),
                Duration.ofNanos(nanos));
    }

    /** Counts the rows in these relations as updated, but for those that are counted already, and returns how many that was. */
    public long countUpdated(Engine engine, List<String> identity, List<Scratch> changes) {
        String selected = "SELECT " + Sql.names(identity) + " FROM ";
        long count = changes.size() == 1 && rekeyed.isEmpty()
                ? changes.get(0).rows()
                : engine.count("("
                        + changes.stream().map(change -> selected + change).collect(Collectors.joining(" UNION "))
                        + rekeyed.stream()
                                .map(earlier -> " EXCEPT " + selected + earlier)
                                .collect(Collectors.joining()) + ") u");
        updated += count;
        return count;
    }
}
