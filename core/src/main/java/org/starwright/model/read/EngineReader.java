package org.starwright.model.read;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.starwright.model.SparkSettings;
import org.starwright.model.shape.Key;
import org.starwright.model.shape.Shape;
import org.starwright.model.shape.Shapes;
import org.starwright.model.shape.Value;

/** Reads {@code engine}. */
final class EngineReader {
    private static final Shape.Choice BUILT_IN = Shapes.choice("duckdb");
    private static final Key MASTER =
            new Key("master", Shapes.TEXT, "Spark's master, such as local[2]. Under spark-submit, leave it out.");
    private static final Key CATALOG = new Key(
            "catalog",
            Shapes.TEXT.or(Shapes.mapOf(Shapes.TEXT)),
            "The properties of an Iceberg catalog, or the name of one in Spark's settings. Default: the folder warehouse/.");
    private static final Key NAMESPACE =
            new Key("namespace", Shapes.TEXT, "The namespace of the tables, in a catalog that projects share.");
    private static final Key CONF = new Key("conf", Shapes.mapOf(Shapes.TEXT), "Spark's settings.");
    private static final Key SPARK = new Key(
            "spark", Shapes.fields("spark", MASTER, CATALOG, NAMESPACE, CONF), "Apache Spark, with Iceberg tables.");

    static final Key ENGINE =
            new Key("engine", BUILT_IN.or(Shapes.fields("engine", SPARK)), "The SQL engine that builds the warehouse.");

    private EngineReader() {}

    /** Null for DuckDB. */
    static @Nullable SparkSettings read(Value root) {
        Value engine = root.find(ENGINE).orElse(null);
        if (engine == null) {
            return null;
        }
        if (!engine.isMap()) {
            if (engine.is("spark")) {
                throw engine.error(
                        "'engine: spark' lacks its settings.", "Write engine: { spark: { master: \"local[2]\" } }.");
            }
            engine.word(BUILT_IN.words());
            return null;
        }
        Value spark = engine.require(SPARK);
        Optional<Value> catalog = spark.find(CATALOG);
        return new SparkSettings(
                spark.find(MASTER).map(Value::text).orElse(null),
                catalog.filter(value -> !value.isMap()).map(Value::text).orElse(null),
                texts(catalog.filter(Value::isMap).map(Value::entries).orElse(List.of())),
                spark.find(NAMESPACE).map(Value::name).orElse(null),
                texts(spark.entries(CONF)),
                engine.position());
    }

    private static Map<String, String> texts(List<Value.Named> entries) {
        Map<String, String> texts = new TreeMap<>();
        entries.forEach(entry -> texts.put(entry.name().text(), entry.value().text()));
        return texts;
    }
}
