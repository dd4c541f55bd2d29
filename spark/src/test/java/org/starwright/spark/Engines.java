package org.starwright.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.starwright.engine.Engine;
import org.starwright.engine.Store;
import org.starwright.model.Model;
import org.starwright.model.read.ModelReader;

/** Opens engines on the one Spark that all tests share. */
public final class Engines {
    private Engines() {}

    /** A model's {@code engine}, with further settings of the catalog. */
    public static String yaml(boolean allOnCluster, String catalog) {
        return "engine: { spark: { master: 'local[2]', catalog: { %s }, conf: { spark.sql.shuffle.partitions: 3%s } } }\n"
                .formatted(catalog, allOnCluster ? ", " + Sessions.SMALL_ROWS + ": 0" : "");
    }

    static Engine open(Path folder, ZoneId zone, boolean allOnCluster, String catalog) {
        try {
            Files.writeString(
                    folder.resolve("starwright.yaml"),
                    yaml(allOnCluster, catalog) + "timezone: " + zone.getId()
                            + "\ntables: { t: { rows: [{ k: 1 }] } }\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Model model = ModelReader.read(folder, null, Map.of(), List.of());
        return Store.of(model.spark()).open(model, model.spark(), false);
    }

    /** The table as any reader of the folder's catalog finds it. */
    public static Table table(Path folder, String name) {
        return new HadoopTables(new Configuration())
                .load(folder.resolve("warehouse").resolve(name).toString());
    }

    /** The first column of each table in the users' namespace, as any reader of Iceberg finds it. */
    static Map<String, List<String>> seenOutside(Path folder) throws IOException {
        Map<String, List<String>> seen = new TreeMap<>();
        try (HadoopCatalog catalog = new HadoopCatalog(
                new Configuration(), folder.resolve("warehouse").toString())) {
            for (TableIdentifier name : catalog.listTables(Namespace.of("main"))) {
                List<String> values = new ArrayList<>();
                try (CloseableIterable<Record> rows =
                        IcebergGenerics.read(catalog.loadTable(name)).build()) {
                    rows.forEach(row -> values.add(row.get(0).toString()));
                }
                Collections.sort(values);
                seen.put(name.name(), values);
            }
        }
        return seen;
    }

    public static List<Path> files(Path folder, String suffix) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("warehouse"))) {
            return all.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
                    .toList();
        }
    }
}
