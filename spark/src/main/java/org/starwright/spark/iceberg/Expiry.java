package org.starwright.spark.iceberg;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.SnapshotUtil;
import org.starwright.state.Journal;

/** Lets snapshots go as they leave the undo window. */
final class Expiry {
    /** Runs that change nothing still write to the audit and private tables, and do not move the window. */
    private static final int MOST_PRIVATE_SNAPSHOTS = 4 * Journal.UNDO_WINDOW;

    private final Lake lake;

    Expiry(Lake lake) {
        this.lake = lake;
    }

    /** The window starts at the commit to which the last undo would go back. */
    static void advanceWindow(Manifest manifest, long now) {
        if (Stream.of(manifest.branched, manifest.created.keySet(), manifest.dropped)
                .flatMap(Collection::stream)
                .anyMatch(Expiry::isUsers)) {
            manifest.window.add(now);
            if (manifest.window.size() > Journal.UNDO_WINDOW + 1) {
                manifest.window.remove(0);
            }
        }
    }

    private static boolean isUsers(String key) {
        return Manifest.table(key).schema().isEmpty();
    }

    /** Expires what is due, and notes in the manifest what each table has left. */
    Manifest apply(Manifest manifest) {
        long start = manifest.window.size() > Journal.UNDO_WINDOW ? manifest.window.get(0) : 0;
        manifest.tables.replaceAll((key, since) -> since == 0 || since > start
                ? since
                : lake.find(Manifest.table(key))
                        .map(table -> keepFrom(table, start))
                        .orElse(0L));
        if (manifest.version % Journal.UNDO_WINDOW == 0) {
            Stream.concat(
                            manifest.tables.keySet().stream()
                                    .filter(key -> !isUsers(key))
                                    .map(Manifest::table),
                            Stream.of(ManifestTable.NAME))
                    .flatMap(name -> lake.find(name).stream())
                    .forEach(table -> keepLast(table, MOST_PRIVATE_SNAPSHOTS));
        }
        return manifest;
    }

    /** Keeps the snapshot that was current at a time, and the later ones. Returns the time of the first of those, or 0. */
    private static long keepFrom(Table table, long time) {
        TreeSet<Long> times = new TreeSet<>();
        table.history()
                .forEach(entry -> times.add(table.snapshot(entry.snapshotId()).timestampMillis()));
        long first = Objects.requireNonNullElse(times.floor(time), 0L);
        expire(table, snapshot -> snapshot.timestampMillis() < first);
        return Objects.requireNonNullElse(times.higher(time), 0L);
    }

    static void keepLast(Table table, int snapshots) {
        List<Long> kept =
                SnapshotUtil.currentAncestorIds(table).stream().limit(snapshots).toList();
        expire(table, snapshot -> !kept.contains(snapshot.snapshotId()));
    }

    /** Named one by one, since only then does Iceberg remove a file as soon as no snapshot has it. Branches and tags stay. */
    static void expire(Table table, Predicate<Snapshot> due) {
        List<Snapshot> expired = StreamSupport.stream(table.snapshots().spliterator(), false)
                .filter(due)
                .filter(snapshot ->
                        table.refs().values().stream().noneMatch(ref -> ref.snapshotId() == snapshot.snapshotId()))
                .toList();
        if (!expired.isEmpty()) {
            ExpireSnapshots expiry = table.expireSnapshots().expireOlderThan(0);
            expired.forEach(snapshot -> expiry.expireSnapshotId(snapshot.snapshotId()));
            expiry.commit();
        }
    }
}
