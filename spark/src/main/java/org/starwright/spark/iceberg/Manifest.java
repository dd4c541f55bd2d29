package org.starwright.spark.iceberg;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.starwright.engine.TableName;

/** What a warehouse holds as of one commit. It is stored as JSON, so these fields' names are part of the format. */
public final class Manifest {
    /** Counts the commits. */
    public long version;

    /** Each table, as {@code schema.name}, with the time since which it has had superseded snapshots; else 0. */
    public Map<String, Long> tables = new TreeMap<>();

    /** Each view's SQL. */
    public Map<String, String> views = new TreeMap<>();

    /** The times of the latest commits that changed the users' tables, earliest first. */
    public List<Long> window = new ArrayList<>();

    /** The branch and work folder of a run that has committed and is not yet published in full; else empty. */
    public String run = "";

    /** That run's tables whose branch is to become the main one. */
    public List<String> branched = new ArrayList<>();

    /** Its new tables, each with the file of its staged metadata. */
    public Map<String, String> created = new TreeMap<>();

    public List<String> dropped = new ArrayList<>();

    static String key(TableName table) {
        return table.schema() + "." + table.name();
    }

    static TableName table(String key) {
        return new TableName(key.substring(0, key.indexOf('.')), key.substring(key.indexOf('.') + 1));
    }

    /** A copy in which nothing waits to be published. */
    Manifest published() {
        Manifest copy = new Manifest();
        copy.version = version;
        copy.tables.putAll(tables);
        copy.views.putAll(views);
        copy.window.addAll(window);
        return copy;
    }
}
