package org.starwright.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code benchmarks/run spark}. */
@Command(
        name = "benchmarks/run spark",
        description = {
            "Times whole processes on a standalone Spark cluster on loopback. It needs spark/add.",
            "It exits 1 if a scenario fails, or builds another star than DuckDB does."
        })
public final class SparkBenchmark implements Callable<Integer> {
    private static final Pattern SHUFFLED = Pattern.compile("\"Shuffle Bytes Written\":(\\d+)");
    private static final String EVENTS = "events";

    /** By then the sales are being read. */
    private static final int JOBS_BEFORE_THE_KILL = 12;

    /** What can be measured. */
    enum Scenario {
        BY_HAND,
        FIRST_LOAD,
        DAY_2,
        KILLED
    }

    @Option(names = "--scale", description = "1, the default, is 10 million sales.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--unchecked", description = "Do not compare the star with DuckDB's.")
    private boolean unchecked;

    @SuppressWarnings("unused")
    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    private boolean help;

    @Parameters(paramLabel = "SCENARIO", description = "Out of: ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Scenario> wanted = new ArrayList<>();

    private final Path module =
            Path.of(System.getProperty("benchmarks.module", "benchmarks")).toAbsolutePath();
    private final Path spark = module.resolveSibling(".launcher").resolve("spark");

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SparkBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() {
        try (Cluster cluster =
                new Cluster(spark, Workspace.create(module, "cluster", scale).folder())) {
            cluster.start();
            for (Scenario scenario : wanted.isEmpty() ? List.of(Scenario.values()) : wanted) {
                Workspace workspace = Workspace.create(module, "spark-" + scenario, scale);
                Files.createDirectories(workspace.folder().resolve(EVENTS));
                if (scenario == Scenario.BY_HAND) {
                    report("by hand", workspace, byHand(workspace, cluster));
                } else {
                    load(scenario, workspace, cluster);
                }
                workspace.delete();
            }
            return 0;
        } catch (IOException e) {
            System.err.println(e);
            return 1;
        }
    }

    private static Map<String, String> settings(Workspace workspace) {
        return new TreeMap<>(Map.of(
                "spark.driver.host", "127.0.0.1",
                "spark.executor.memory", "3g",
                "spark.executor.extraJavaOptions", "-XX:+UseSerialGC",
                "spark.sql.shuffle.partitions", "8",
                "spark.eventLog.enabled", "true",
                "spark.eventLog.compress", "false",
                "spark.eventLog.rolling.enabled", "false",
                "spark.eventLog.dir", workspace.folder().resolve(EVENTS).toString()));
    }

    private Measurement byHand(Workspace workspace, Cluster cluster) throws IOException {
        Path folder = workspace
                .inputs("day1/customers.csv", "day1/products.csv", "day1/sales.csv", "ref/spellings.csv")
                .folder();
        Files.writeString(
                folder.resolve("script.sql"),
                Resources.text("baselines/by-hand-spark.sql").replace("${folder}", folder.toString()));
        Map<String, String> settings = settings(workspace);
        try (Stream<Path> jars = Files.list(spark)) {
            jars.filter(jar -> jar.getFileName().toString().startsWith("iceberg"))
                    .forEach(jar -> settings.put("spark.jars", jar.toString()));
        }
        settings.putAll(Map.of(
                "spark.master", cluster.master(),
                "spark.ui.enabled", "false",
                "spark.sql.autoBroadcastJoinThreshold", "64m",
                "spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.lake.type", "hadoop",
                "spark.sql.catalog.lake.warehouse", folder.resolve("warehouse").toString()));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "@" + spark.resolve("java.options")));
        settings.forEach((name, value) -> command.add("-D" + name + "=" + value));
        command.addAll(List.of(
                "-cp", spark + "/*:" + module.resolve("target/classes"), RunSparkSql.class.getName(), "script.sql"));
        return Processes.measure(folder, command, 0);
    }

    private void load(Scenario scenario, Workspace workspace, Cluster cluster) throws IOException {
        String conf = settings(workspace).entrySet().stream()
                .map(setting -> setting.getKey() + ": '" + setting.getValue() + "'")
                .collect(Collectors.joining(", "));
        StarTrials.firstDay(workspace);
        Files.writeString(
                workspace.folder().resolve("starwright.yaml"),
                Resources.text("models/star.yaml")
                        + Resources.text("models/spark.yaml").formatted(cluster.master(), conf));
        if (scenario == Scenario.KILLED) {
            loadWithKill(workspace, cluster);
        } else {
            run("first load", workspace, StarTrials.FIRST_DAY);
        }
        if (scenario == Scenario.DAY_2) {
            run("day 2", StarTrials.secondDaysFiles(workspace), StarTrials.SECOND_DAY);
        }
        if (!unchecked) {
            workspace.starwright("deploy", "--env", "exported");
            workspace.check(List.of("spark"));
            System.out.println("The star is the same as DuckDB's.");
        }
    }

    private void run(String name, Workspace workspace, String day) throws IOException {
        if (!unchecked) {
            workspace.starwright("run", "--as-of", day);
        }
        report(name, workspace, workspace.starwright("run", "--env", "spark", "--as-of", day));
    }

    private void loadWithKill(Workspace workspace, Cluster cluster) throws IOException {
        ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();
        AtomicBoolean killed = new AtomicBoolean();
        var unused = watch.scheduleWithFixedDelay(
                () -> {
                    if (!killed.get() && count(workspace, "SparkListenerJobEnd") >= JOBS_BEFORE_THE_KILL) {
                        cluster.killExecutor();
                        killed.set(true);
                    }
                },
                1,
                1,
                TimeUnit.SECONDS);
        try {
            run("first load, an executor killed", workspace, StarTrials.FIRST_DAY);
        } finally {
            watch.shutdownNow();
        }
        if (!killed.get()) {
            throw new IOException("the run ended before an executor was killed");
        }
    }

    private static List<Path> logs(Workspace workspace) throws IOException {
        try (Stream<Path> files = Files.list(workspace.folder().resolve(EVENTS))) {
            return files.filter(file -> file.getFileName().toString().startsWith("app-"))
                    .toList();
        }
    }

    private static String events(Workspace workspace) {
        try {
            StringBuilder events = new StringBuilder();
            for (Path log : logs(workspace)) {
                events.append(Files.readString(log, StandardCharsets.ISO_8859_1));
            }
            return events.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long count(Workspace workspace, String event) {
        return Pattern.compile(event).matcher(events(workspace)).results().count();
    }

    private void report(String name, Workspace workspace, Measurement measurement) throws IOException {
        long stored;
        try (Stream<Path> files = Files.walk(workspace.folder().resolve("warehouse"))) {
            stored = files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
        System.out.printf(
                Locale.ROOT,
                "scale %s, %s: %.1f s, driver %d MB, %d jobs, %.1f MB shuffled, %.1f MB stored, %d tasks lost with an executor%n",
                scale,
                name,
                measurement.seconds(),
                measurement.megabytes(),
                count(workspace, "SparkListenerJobEnd"),
                SHUFFLED.matcher(events(workspace))
                                .results()
                                .mapToLong(found -> Long.parseLong(found.group(1)))
                                .sum()
                        / 1e6,
                stored / 1e6,
                count(workspace, "\"Reason\":\"(ExecutorLostFailure|FetchFailed|Resubmitted)\""));
        for (Path log : logs(workspace)) {
            Files.move(log, module.resolve("target").resolve("spark-events"), StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
