package org.starwright.spark.iceberg;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.TableName;
import org.starwright.error.StarwrightException;
import org.starwright.sql.Column;

/**
 * The warehouse's tables and views as one engine sees them: one commit, and its own changes since. No one else sees those
 * before {@link #commit}, and that fails if anyone else has committed.
 */
public final class Tables {
    private final Lake lake;
    private final int smallRows;
    private final ManifestTable manifests;
    private final Publisher publisher;
    private final Map<TableName, StoredTable> open = new LinkedHashMap<>();
    private final Set<TableName> names = new HashSet<>();
    private final Map<String, String> views = new TreeMap<>();
    private final Set<TableName> dropped = new HashSet<>();
    private final Path scratch;
    private Manifest manifest;
    private @Nullable Path work;
    private int stagedCount;

    /** Finishes any publication that was cut short. */
    public Tables(Lake lake, int smallRows) {
        this.lake = lake;
        this.smallRows = smallRows;
        this.manifests = new ManifestTable(lake);
        this.publisher = new Publisher(lake);
        this.manifest = publisher.finish(null);
        this.scratch = lake.newWorkFolder(manifest.version);
        reset();
    }

    private void reset() {
        open.clear();
        dropped.clear();
        views.clear();
        views.putAll(manifest.views);
        work = null;
        names.clear();
        Set<TableIdentifier> listed = new HashSet<>(lake.usersTables());
        manifest.tables.keySet().stream()
                .map(Manifest::table)
                .filter(table ->
                        listed.remove(lake.identifier(table)) || !table.schema().isEmpty())
                .forEach(names::add);
        listed.forEach(foreign -> names.add(TableName.of(foreign.name())));
    }

    /** A folder for scratch files, not yet made. Another command's commit removes it if its owner has not. */
    public Path scratchFolder() {
        return scratch;
    }

    public Set<TableName> names() {
        return Stream.concat(names.stream(), views.keySet().stream().map(TableName::of))
                .collect(Collectors.toSet());
    }

    /** Each view's SQL, which the caller may change. */
    public Map<String, String> views() {
        return views;
    }

    public Optional<StoredTable> find(TableName name) {
        return !names.contains(name)
                ? Optional.empty()
                : Optional.of(open.computeIfAbsent(name, absent -> {
                    Table table = lake.load(name);
                    requireLatest();
                    return new StoredTable(
                            Records.columns(table.schema()), () -> table, () -> work().getName(), smallRows);
                }));
    }

    /** Throws if another command has committed since this one began. */
    public void requireLatest() {
        if (manifests.read().version != manifest.version) {
            throw overtaken(null);
        }
    }

    private static StarwrightException overtaken(@Nullable Throwable cause) {
        return StarwrightException.system(
                "Another command has committed to the warehouse while this one was running.",
                "Give it again. What it had not committed is discarded.",
                cause);
    }

    /** The transaction's folder. It is made before any branch, so that a branch is never left without a trace. */
    private Path work() {
        if (work == null) {
            Path folder = lake.newWorkFolder(manifest.version);
            lake.onFiles(files -> files.mkdirs(folder));
            work = folder;
        }
        return work;
    }

    public StoredTable create(TableName name, List<Column> columns) {
        StoredTable table = new StoredTable(columns, () -> stage(name, columns), null, smallRows);
        open.put(name, table);
        names.add(name);
        return table;
    }

    private Table stage(TableName name, List<Column> columns) {
        Catalog.TableBuilder builder =
                FileLayout.build(lake, name, columns).withProperty(Publisher.RUN, work().getName());
        return new BaseTable(
                new StagedTable(
                        (BaseTransaction) builder.createOrReplaceTransaction(), new Path(work(), "" + ++stagedCount)),
                name.name());
    }

    public void drop(TableName name) {
        open.remove(name);
        names.remove(name);
        if (manifest.tables.containsKey(Manifest.key(name))) {
            dropped.add(name);
        }
    }

    private boolean isChanged() {
        return !dropped.isEmpty()
                || !views.equals(manifest.views)
                || open.values().stream().anyMatch(StoredTable::isChanged);
    }

    /** Commits all changes or none, and then publishes them. */
    public void commit() {
        if (!isChanged()) {
            return;
        }
        requireLatest();
        Manifest next = stage();
        Path folder = work();
        // Unless the commit is known to have failed, its files must stay. The next commit clears up if it has.
        work = null;
        try {
            manifests.replace(manifest, next);
        } catch (CommitFailedException e) {
            work = folder;
            throw overtaken(e);
        }
        manifest = next.published();
        try {
            Manifest latest = publisher.finish(scratch);
            manifest = latest.version == next.version ? latest : manifest;
        } catch (RuntimeException e) {
            throw StarwrightException.system(
                    "The command has committed, but not all its tables are published: " + e.getMessage(),
                    "The next command finishes that.",
                    e);
        }
        reset();
    }

    private Manifest stage() {
        Manifest next = manifest.published();
        next.version++;
        next.views = new TreeMap<>(views);
        next.run = work().getName();
        open.values().forEach(StoredTable::save);
        long now = System.currentTimeMillis();
        open.forEach((name, table) -> {
            String key = Manifest.key(name);
            if (table.isNew()) {
                next.created.put(
                        key, ((BaseTable) table.table()).operations().current().metadataFileLocation());
            } else if (table.isChanged()) {
                next.branched.add(key);
            }
            if (table.isChanged()) {
                next.tables.merge(key, 0L, (since, none) -> since == 0 ? now : since);
            }
        });
        dropped.stream()
                .filter(name -> !names.contains(name))
                .map(Manifest::key)
                .forEach(next.dropped::add);
        next.dropped.forEach(next.tables::remove);
        Expiry.advanceWindow(next, now);
        return next;
    }

    public void rollback() {
        Path folder = work;
        if (folder != null || isChanged()) {
            reset();
        }
        if (folder != null) {
            new Leftovers(lake).discard(folder, manifest);
        }
    }

    /** Leaves each table only its current snapshot, and removes the files of the others. */
    public void forgetPast() {
        manifest.tables.keySet().stream()
                .flatMap(key -> lake.find(Manifest.table(key)).stream())
                .forEach(table -> Expiry.keepLast(table, 1));
    }
}
