package org.starwright.spark.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.SnapshotUtil;

/** Removes what a run has staged and no table has. */
final class Leftovers {
    private final Lake lake;

    Leftovers(Lake lake) {
        this.lake = lake;
    }

    static Table staged(Lake lake, String metadataFile) {
        return new BaseTable(new StaticTableOperations(metadataFile, new HadoopFileIO(lake.hadoop())), "staged");
    }

    static List<DataFile> liveFiles(Table table) {
        List<DataFile> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> tasks =
                table.newScan().includeColumnStats().planFiles()) {
            tasks.forEach(task -> files.add(task.file()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    /** Removes the branches, staged tables and folder of a run that can no longer commit. */
    void discard(Path folder, Manifest manifest) {
        manifest.tables.keySet().stream()
                .flatMap(key -> lake.find(Manifest.table(key)).stream())
                .forEach(table -> dropBranch(table, folder.getName()));
        clear(folder, List.of());
    }

    static void dropBranch(Table table, String branch) {
        Snapshot head = table.snapshot(branch);
        if (head == null) {
            return;
        }
        table.manageSnapshots().removeBranch(branch).commit();
        Set<Long> staged = new HashSet<>(SnapshotUtil.ancestorIds(head, table::snapshot));
        table.refs()
                .values()
                .forEach(ref -> SnapshotUtil.ancestorIds(table.snapshot(ref.snapshotId()), table::snapshot)
                        .forEach(staged::remove));
        Expiry.expire(table, snapshot -> staged.contains(snapshot.snapshotId()));
    }

    /**
     * Removes a work folder, and the data files that its staged tables have had.
     *
     * @param published the metadata files of those whose present files a table now has
     */
    void clear(Path folder, Collection<String> published) {
        Set<String> kept = published.stream()
                .map(file -> new Path(file).getParent().getName())
                .collect(Collectors.toSet());
        for (Path child : lake.children(folder)) {
            StagedTable.latest(lake.children(child))
                    .ifPresent(file -> deleteFiles(file, kept.contains(child.getName())));
        }
        lake.delete(folder);
    }

    private void deleteFiles(Path metadata, boolean keepLive) {
        // The first metadata has one snapshot, which superseded nothing.
        if (keepLive && metadata.getName().startsWith("000000001")) {
            return;
        }
        try {
            Table table = staged(lake, metadata.toString());
            for (Snapshot snapshot : SnapshotUtil.currentAncestors(table)) {
                SnapshotChanges changes =
                        SnapshotChanges.builderFor(table).snapshot(snapshot).build();
                (keepLive ? changes.removedDataFiles() : changes.addedDataFiles())
                        .forEach(file -> table.io().deleteFile(file.location()));
            }
        } catch (NotFoundException | UncheckedIOException cutShort) {
            // A crash has left the metadata half written or half removed. It must not block every later command.
        }
    }
}
