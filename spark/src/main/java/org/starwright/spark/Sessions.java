package org.starwright.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Workers;
import org.starwright.error.StarwrightException;
import org.starwright.model.SparkSettings;
import org.starwright.spark.plan.Functions;
import org.starwright.spark.plan.Syntax;
import org.starwright.spark.tasks.LocalFiles;
import org.starwright.spark.tasks.Outcome;
import org.starwright.spark.tasks.Parcel;

/**
 * The process's one connection to Spark, as two sessions in a project's zone. They give the same results.
 *
 * @param small runs a statement over the driver's own rows as one task, with no shuffle and no generated code
 * @param large runs it on the cluster
 */
record Sessions(
        SparkSession small,
        SparkSession large,
        Syntax syntax,
        Configuration hadoop,
        Broadcast<SerializableConfiguration> executorsHadoop,
        ZoneId zone,
        int smallRows,
        int connections) {
    /** The setting for the most rows that the driver holds of one table or result. */
    static final String SMALL_ROWS = "spark.starwright.smallRows";

    /** The setting for the most connections that the executors have to a database. With 0, only the driver connects. */
    static final String CONNECTIONS = "spark.starwright.connections";

    private static final int USUAL_CONNECTIONS = 8;
    private static final long MOST_SHARE_BYTES = 256 << 20;
    private static final int USUAL_SMALL_ROWS = 25_000;
    private static final int FILE_BYTES_PER_ROW = 50;
    private static final Map<ZoneId, Sessions> BY_ZONE = new HashMap<>();
    private static Map<String, String> started = Map.of();
    private static @Nullable SparkSession root;

    /** Starts Spark, or starts it again if its settings have changed. */
    static synchronized Sessions of(SparkSettings settings, ZoneId zone) {
        Map<String, String> wanted = new HashMap<>(settings.conf());
        wanted.keySet().removeAll(List.of(SMALL_ROWS, CONNECTIONS));
        if (settings.master() != null) {
            wanted.put("spark.master", settings.master());
        }
        if (root == null || root.sparkContext().isStopped() || !wanted.equals(started)) {
            if (root != null) {
                root.stop();
            }
            BY_ZONE.clear();
            root = SparkSession.builder().config(conf(wanted, settings)).getOrCreate();
            ExecutorJars.addTo(root.sparkContext());
            started = wanted;
        }
        SparkSession parent = root;
        Sessions usual = BY_ZONE.computeIfAbsent(zone, absent -> {
            SparkSession small = session(parent, zone);
            properties("small").forEach(small.conf()::set);
            Configuration hadoop = new Configuration(parent.sparkContext().hadoopConfiguration());
            LocalFiles.SETTINGS.forEach(hadoop::set);
            return new Sessions(
                    small,
                    session(parent, zone),
                    new Syntax(small.sessionState().sqlParser()),
                    hadoop,
                    SerializableConfiguration.broadcast(parent.sparkContext(), hadoop),
                    zone,
                    USUAL_SMALL_ROWS,
                    USUAL_CONNECTIONS);
        });
        return new Sessions(
                usual.small,
                usual.large,
                usual.syntax,
                usual.hadoop,
                usual.executorsHadoop,
                zone,
                usual.count(settings, SMALL_ROWS, usual.smallRows),
                usual.count(settings, CONNECTIONS, usual.connections));
    }

    /** One of Starwright's own settings, from the model or else from spark-submit. */
    private int count(SparkSettings settings, String name, int usual) {
        String value = settings.conf().getOrDefault(name, conf().get(name, Integer.toString(usual)));
        if (!value.matches("\\d{1,9}")) {
            throw StarwrightException.model(
                    settings.position(),
                    "Spark's setting %s is '%s', which is no count.".formatted(name, value),
                    "Give it a whole number, such as " + usual + ".");
        }
        return Integer.parseInt(value);
    }

    private static SparkConf conf(Map<String, String> wanted, SparkSettings settings) {
        SparkConf conf = new SparkConf();
        wanted.forEach(conf::set);
        if (!conf.contains("spark.master")) {
            throw StarwrightException.model(
                    settings.position(),
                    "The engine Spark has no 'master'.",
                    "Give it one, such as local[2], or start Starwright with spark-submit.");
        }
        properties("usual").forEach(conf::setIfMissing);
        conf.setIfMissing("spark.sql.warehouse.dir", System.getProperty("java.io.tmpdir"));
        if (conf.get("spark.master").startsWith("local")) {
            conf.setIfMissing("spark.driver.host", "127.0.0.1");
        }
        return conf;
    }

    private static SparkSession session(SparkSession parent, ZoneId zone) {
        SparkSession session = parent.newSession();
        properties("fixed").forEach(session.conf()::set);
        LocalFiles.SETTINGS.forEach(session.conf()::set);
        session.conf().set("spark.sql.session.timeZone", zone.getId());
        Functions.register(session.sessionState().functionRegistry());
        return session;
    }

    private static Map<String, String> properties(String name) {
        try (InputStream text = Objects.requireNonNull(Sessions.class.getResourceAsStream(name + ".properties"))) {
            Properties properties = new Properties();
            properties.load(text);
            return properties.stringPropertyNames().stream()
                    .collect(Collectors.toMap(key -> key, properties::getProperty));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The most bytes of files that the driver reads by itself. */
    long smallBytes() {
        return (long) smallRows * FILE_BYTES_PER_ROW;
    }

    /** As many for each of those who read at once, and none with less than the driver would read by itself. */
    int shares(long bytes, long atOnce) {
        return (int)
                Math.min((bytes / atOnce / MOST_SHARE_BYTES + 1) * atOnce, Math.max(1, bytes / (smallBytes() + 1)));
    }

    /** Runs the tasks on the executors, that many at once at most. */
    <T> List<T> run(List<Workers.Task<T>> tasks, int atOnce) {
        List<Parcel<Workers.Task<T>>> sent = tasks.stream().map(Parcel::new).toList();
        return Outcome.results(JavaSparkContext.fromSparkContext(context())
                .parallelize(sent, Math.max(1, Math.min(sent.size(), atOnce)))
                .map(task -> Outcome.of(task.open()::run))
                .collect());
    }

    SparkContext context() {
        return large.sparkContext();
    }

    SparkConf conf() {
        return context().getConf();
    }
}
