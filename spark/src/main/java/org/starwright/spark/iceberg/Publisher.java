package org.starwright.spark.iceberg;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.TableName;
import org.starwright.state.Audit;

/**
 * Brings each table up to the manifest that has been committed. Every step is skipped if it has been done, so any command
 * can finish what another began, even while that one is still at it.
 */
final class Publisher {
    /** The property of a table that names the run which made it. */
    static final String RUN = "starwright.run";

    private static final int MOST_CLASHES = 100;

    private final Lake lake;
    private final ManifestTable manifests;

    Publisher(Lake lake) {
        this.lake = lake;
        this.manifests = new ManifestTable(lake);
    }

    /**
     * Returns the latest manifest, once all of it is published.
     *
     * @param inUse a work folder that is no leftover
     */
    Manifest finish(@Nullable Path inUse) {
        for (int clashes = 0; ; clashes++) {
            Manifest manifest = manifests.read();
            if (manifest.run.isEmpty()) {
                return manifest;
            }
            try {
                return publish(manifest, inUse);
            } catch (RuntimeException failure) {
                if (clashes == MOST_CLASHES || !(failure instanceof CleanableFailure || !isPending(manifest))) {
                    throw failure;
                }
            }
        }
    }

    private boolean isPending(Manifest manifest) {
        return manifests.read().run.equals(manifest.run);
    }

    /** The users' other tables come before the facts that point to them, and the audit tables last. */
    private Manifest publish(Manifest manifest, @Nullable Path inUse) {
        List<String> changed = Stream.concat(manifest.branched.stream(), manifest.created.keySet().stream())
                .sorted(Comparator.comparing((String key) -> key.startsWith(Audit.SCHEMA + "."))
                        .thenComparing(key -> key.equals(Manifest.key(Audit.RUNS)))
                        .thenComparing(key -> key.startsWith(".fact_")))
                .toList();
        for (String key : changed) {
            String staged = manifest.created.get(key);
            if (staged == null) {
                promote(lake.load(Manifest.table(key)), manifest.run);
            } else {
                create(Manifest.table(key), staged, manifest);
            }
        }
        for (String key : manifest.dropped) {
            requirePending(manifest);
            lake.catalog().dropTable(lake.identifier(Manifest.table(key)), true);
        }
        Leftovers leftovers = new Leftovers(lake);
        leftovers.clear(lake.workFolder(manifest.run), manifest.created.values());
        lake.workFoldersBefore(manifest.version).stream()
                .filter(folder -> inUse == null || !folder.getName().equals(inUse.getName()))
                .forEach(folder -> leftovers.discard(folder, manifest));
        Manifest published = manifest.published();
        manifests.replace(manifest, new Expiry(lake).apply(published));
        return published;
    }

    private void requirePending(Manifest manifest) {
        if (!isPending(manifest)) {
            throw new CommitFailedException("Another command has published the run.");
        }
    }

    private static void promote(Table table, String branch) {
        if (table.refs().containsKey(branch)) {
            table.manageSnapshots()
                    .replaceBranch(SnapshotRef.MAIN_BRANCH, branch)
                    .removeBranch(branch)
                    .commit();
        }
    }

    /** Makes a table of a staged one's files, in one commit, in place of any that has its name. */
    private void create(TableName name, String file, Manifest manifest) {
        Optional<Table> former = lake.find(name);
        if (former.filter(table -> manifest.run.equals(table.properties().get(RUN)))
                .isEmpty()) {
            Table staged = Leftovers.staged(lake, file);
            BaseTransaction transaction = (BaseTransaction) lake.build(name, staged.schema())
                    .withPartitionSpec(staged.spec())
                    .withLocation(staged.location())
                    .withProperties(staged.properties())
                    .createOrReplaceTransaction();
            TableMetadata base = transaction.underlyingOps().current();
            requirePending(manifest);
            if (!transaction.table().schema().sameSchema(staged.schema())) {
                throw new IllegalStateException(
                        "The columns of " + name + " were altered while a run was replacing it.");
            }
            AppendFiles files = transaction.newFastAppend();
            Leftovers.liveFiles(staged).forEach(files::appendFile);
            files.commit();
            Lake.commitIfUnchanged(transaction, base);
        }
        // The run may have written to the table before it replaced it.
        former.ifPresent(table -> Leftovers.dropBranch(table, manifest.run));
    }
}
