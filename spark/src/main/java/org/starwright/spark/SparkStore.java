package org.starwright.spark;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.spark.SparkConf;
import org.starwright.engine.Engine;
import org.starwright.engine.Store;
import org.starwright.error.StarwrightException;
import org.starwright.model.Model;
import org.starwright.model.SparkSettings;
import org.starwright.spark.iceberg.Lake;

/** Opens a model's warehouse on Spark. */
public final class SparkStore implements Store {
    @Override
    public Engine open(Model model, SparkSettings settings, boolean readOnly) {
        try {
            Sessions sessions = Sessions.of(settings, model.timezone());
            Map<String, String> properties = catalogProperties(model, settings, sessions.conf());
            String name = Objects.requireNonNullElse(settings.catalogName(), "starwright");
            return new SparkEngine(
                    sessions, () -> new Lake(name, properties, settings.namespace(), sessions.hadoop()), readOnly);
        } catch (StarwrightException known) {
            throw known;
        } catch (Exception e) {
            throw StarwrightException.system(
                    "The warehouse on Spark cannot be opened: " + Errors.reason(e),
                    "Check 'master', 'catalog' and 'conf' at " + settings.position() + ".",
                    e);
        }
    }

    private static Map<String, String> catalogProperties(Model model, SparkSettings settings, SparkConf conf) {
        Map<String, String> properties = new HashMap<>(settings.catalog());
        if (settings.catalogName() != null) {
            String prefix = "spark.sql.catalog." + settings.catalogName() + ".";
            Stream.of(conf.getAllWithPrefix(prefix)).forEach(entry -> properties.put(entry._1(), entry._2()));
            if (!properties.containsKey(CatalogProperties.WAREHOUSE_LOCATION)) {
                throw StarwrightException.model(
                        settings.position(),
                        "Spark's settings define no Iceberg catalog '" + settings.catalogName() + "' with a warehouse.",
                        "Set " + prefix + "warehouse and " + prefix
                                + "type, or give 'catalog' those properties itself.");
            }
        }
        if (!properties.containsKey(CatalogProperties.CATALOG_IMPL)) {
            properties.putIfAbsent(CatalogUtil.ICEBERG_CATALOG_TYPE, CatalogUtil.ICEBERG_CATALOG_TYPE_HADOOP);
        }
        String folder = properties.getOrDefault(CatalogProperties.WAREHOUSE_LOCATION, "warehouse");
        if (!folder.matches("\\w\\w+:.*")) {
            properties.put(
                    CatalogProperties.WAREHOUSE_LOCATION,
                    new Path(model.directory().resolve(folder).normalize().toUri()).toString());
        }
        return properties;
    }
}
