package org.starwright.target;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.TableName;
import org.starwright.engine.duckdb.DuckDbTables;

/** Puts into an archive all of the warehouse that the target's own tables do not hold. */
final class Backup {
    /** A table with more is written whole again, which bounds the archive and the time to restore it. */
    private static final int MOST_SEGMENTS = 30;

    private final Engine engine;
    private final History history;
    private final Archive live;

    Backup(Engine engine, History history, Archive live) {
        this.engine = engine;
        this.history = history;
        this.live = live;
    }

    /**
     * Writes what has changed. After an erasure it writes everything, since old segments hold the erased values.
     *
     * @param known whether the archive was written by this warehouse
     */
    void write(Workshop workshop, boolean known, List<Entry> copies) {
        Manifest before = known && live.exists() ? live.manifest() : new Manifest();
        Map<TableName, Manifest.Item> former = new HashMap<>();
        if (!history.erasedSince(before.run)) {
            before.tables.forEach(item -> former.put(item.tableName(), item));
        }
        Archive archive = live.in(workshop);
        Manifest manifest = new Manifest();
        manifest.run = history.latest();
        Set<TableName> unalterable = history.copies();
        for (TableName table : tables()) {
            if (unalterable.contains(table) && former.containsKey(table)) {
                manifest.tables.add(former.get(table));
                continue;
            }
            Manifest.Item item = new Manifest.Item();
            item.schema = table.schema();
            item.name = table.name();
            engine.describe("SELECT * FROM " + table)
                    .forEach(column ->
                            item.columns.put(column.name(), column.type().sql()));
            item.rows = engine.count(table.toString());
            copies.stream()
                    .filter(copy -> table.schema().isEmpty() && copy.table.equalsIgnoreCase(table.name()))
                    .findFirst()
                    .ifPresentOrElse(
                            copy -> item.copy = copy.table, () -> store(archive, item, former.get(table), before.run));
            manifest.tables.add(item);
        }
        archive.seal(manifest);
    }

    /** Every table but the views, under the name that it was given. */
    private List<TableName> tables() {
        Map<String, StoredTable> stored = new HashMap<>();
        StoredTable.all(engine)
                .values()
                .forEach(table -> stored.put(table.name().name().toLowerCase(Locale.ROOT), table));
        List<TableName> tables = new ArrayList<>();
        for (TableName table : engine.tables()) {
            StoredTable object = table.schema().isEmpty() ? stored.get(table.name()) : null;
            // What is due holds digests of erased values, and is about to go.
            if ((object == null || !object.isView()) && !table.equals(DueBlanks.TABLE)) {
                tables.add(object == null ? table : object.name());
            }
        }
        tables.sort(Comparator.comparing(TableName::toString));
        return tables;
    }

    private void store(Archive archive, Manifest.Item item, Manifest.@Nullable Item former, long since) {
        TableName table = item.tableName();
        item.fingerprint = DuckDbTables.fingerprint(engine, table.toString());
        if (former != null && former.fingerprint.equals(item.fingerprint)) {
            item.segments = former.segments;
            return;
        }
        Optional<Delta> delta = former == null || former.segments.isEmpty() || former.segments.size() >= MOST_SEGMENTS
                ? Optional.empty()
                : history.since(since, table).filter(changes -> !changes.isEmpty());
        Manifest.Segment segment = new Manifest.Segment();
        if (former != null && delta.isPresent()) {
            item.segments.addAll(former.segments);
            segment.key = delta.get().key();
            // Rows that share a key with an added one are sent too, so every touched key is removed first.
            delta.get().touchedKeys().ifPresent(keys -> segment.staleKeys = save(archive, keys));
            delta.get().firstAppended().ifPresent(first -> segment.firstStale = Long.toString(first));
        }
        segment.rows = save(archive, delta.map(Delta::rows).orElse("SELECT * FROM " + table));
        item.segments.add(segment);
    }

    private String save(Archive archive, String query) {
        String name = UUID.randomUUID().toString();
        archive.write(name, engine, DuckDbTables.portable(engine, query));
        return name;
    }
}
