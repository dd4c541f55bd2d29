package org.starwright.target;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.engine.TableName;

/** How to make each of a warehouse's tables again. It is stored as JSON, so these fields' names are part of the format. */
public final class Manifest {
    /** The run that it stands for. */
    public long run;

    public List<Item> tables = new ArrayList<>();

    /** One table. */
    public static final class Item {
        public String schema = "";
        public String name = "";

        /** Each column with the engine's type. */
        public Map<String, String> columns = new LinkedHashMap<>();

        public long rows;

        /** The target's table that holds the rows; empty if the segments do. */
        public String copy = "";

        public String fingerprint = "";

        /** The first holds all rows as of some run, and each further one a change. */
        public List<Segment> segments = new ArrayList<>();

        TableName tableName() {
            return new TableName(schema, name);
        }
    }

    /** Rows to remove, and then rows to add. */
    public static final class Segment {
        public List<String> key = new ArrayList<>();

        /** The archive's file of the keys to remove, or empty. */
        public String staleKeys = "";

        /** The number from which all keys are removed, or empty. */
        public String firstStale = "";

        /** The archive's file of the rows. */
        public String rows = "";
    }

    Set<String> files() {
        return tables.stream()
                .flatMap(table -> table.segments.stream())
                .flatMap(segment -> Stream.of(segment.staleKeys, segment.rows))
                .collect(Collectors.toSet());
    }
}
