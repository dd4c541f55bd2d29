package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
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
    /** The jobs, by how their descriptions begin, in which an executor is killed on each day. */
    private static final Map<String, String> KILLED_IN = Map.of(
            StarTrials.FIRST_DAY, "INSERT INTO \\\"fact_sales", StarTrials.SECOND_DAY, "DELETE FROM \\\"dim_customer");

    private static final int SALES_DIGITS = 7;
    private static final long POLL_MILLIS = 200;

    /** What can be measured. */
    enum Scenario {
        BY_HAND,
        FIRST_LOAD,
        DAY_2,
        KILLED,
        DATABASES
    }

    @Option(names = "--scale", description = "1, the default, is 10 million sales.")
    private BigDecimal scale = BigDecimal.ONE;

    @Option(names = "--unchecked", description = "Do not compare the star with DuckDB's.")
    private boolean unchecked;

    @Option(names = "--spread", description = "Broadcast nothing, and keep few rows on the driver, as at a huge scale.")
    private boolean spread;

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
                Files.createDirectories(new EventLogs(workspace).folder());
                if (scenario == Scenario.BY_HAND) {
                    report("first load by hand", workspace, byHand("day1", workspace, cluster));
                    report("day 2 by hand", workspace, byHand("day2", workspace, cluster));
                } else if (scenario == Scenario.DATABASES) {
                    PostgresqlTrials.served(server -> databases(server, cluster))
                            .measure(workspace);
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

    private Map<String, String> settings(Workspace workspace) {
        return new TreeMap<>(Map.of(
                "spark.sql.autoBroadcastJoinThreshold", spread ? "-1" : "64m",
                "spark.starwright.smallRows", spread ? "200" : "25000",
                "spark.driver.host", "127.0.0.1",
                "spark.executor.memory", "3g",
                "spark.executor.extraJavaOptions", "-XX:+UseSerialGC",
                "spark.sql.shuffle.partitions", "8",
                "spark.eventLog.enabled", "true",
                "spark.eventLog.compress", "false",
                "spark.eventLog.rolling.enabled", "false",
                "spark.eventLog.dir", new EventLogs(workspace).folder().toString()));
    }

    private Measurement byHand(String day, Workspace workspace, Cluster cluster) throws IOException {
        Path folder = workspace
                .inputs(day + "/customers.csv", "day1/products.csv", day + "/sales.csv", "ref/spellings.csv")
                .folder();
        Files.writeString(
                folder.resolve("script.sql"),
                Resources.text("baselines/spark-files.sql")
                                .replace("${folder}", folder.toString())
                                .replace("${day}", day)
                        + Resources.text("baselines/spark-" + day + ".sql"));
        Map<String, String> settings = settings(workspace);
        try (Stream<Path> jars = Files.list(spark)) {
            jars.filter(jar -> jar.getFileName().toString().startsWith("iceberg"))
                    .forEach(jar -> settings.put("spark.jars", jar.toString()));
        }
        settings.putAll(Map.of(
                "spark.master", cluster.master(),
                "spark.ui.enabled", "false",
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

    private String conf(Workspace workspace) {
        return settings(workspace).entrySet().stream()
                .map(setting -> setting.getKey() + ": '" + setting.getValue() + "'")
                .collect(Collectors.joining(", "));
    }

    /** From PostgreSQL to PostgreSQL and a file, with an executor killed in the first reading and in the first sending. */
    private Measurement databases(PostgresqlTrials.Server server, Cluster cluster) throws IOException {
        Workspace workspace = server.workspace();
        Files.writeString(
                workspace.folder().resolve("starwright.yaml"),
                Resources.text("postgresql/spark.yaml")
                        .formatted(server.port(), server.password(), cluster.master(), conf(workspace)));
        String rows = scale.movePointRight(SALES_DIGITS).toBigInteger().toString();
        Measurement measurement = null;
        for (String day : List.of("first", "second")) {
            Files.writeString(
                    workspace.folder().resolve("orders.sql"), Resources.text("postgresql/orders-" + day + ".sql"));
            server.script("psql", server.port(), "-v", "rows=" + rows, "-f", "orders.sql");
            List<String> jobs = day.equals("first") ? List.of("-- connect to a database", "-- send") : List.of();
            measurement = runKilling(jobs, workspace, cluster, "run");
            if (new EventLogs(workspace).count(server.password()) > 0 || cluster.hasLogged(server.password())) {
                throw new IOException("Spark has logged the password");
            }
            report("databases, " + day + " day", workspace, measurement);
            server.psql("orders-compared");
        }
        System.out.println("The target and the export have the source's rows, and no log has the password.");
        return Objects.requireNonNull(measurement);
    }

    private void load(Scenario scenario, Workspace workspace, Cluster cluster) throws IOException {
        StarTrials.firstDay(workspace);
        Files.writeString(
                workspace.folder().resolve("starwright.yaml"),
                Resources.text("models/star.yaml")
                        + Resources.text("models/spark.yaml").formatted(cluster.master(), conf(workspace)));
        boolean killing = scenario == Scenario.KILLED;
        run("first load", workspace, StarTrials.FIRST_DAY, killing, cluster);
        if (scenario != Scenario.FIRST_LOAD) {
            run("day 2", StarTrials.secondDaysFiles(workspace), StarTrials.SECOND_DAY, killing, cluster);
        }
        if (!unchecked) {
            workspace.starwright("deploy", "--env", "exported");
            workspace.check(List.of("spark"));
            System.out.println("The star is the same as DuckDB's.");
        }
    }

    private void run(String name, Workspace workspace, String day, boolean killing, Cluster cluster)
            throws IOException {
        if (!unchecked) {
            workspace.starwright("run", "--as-of", day);
        }
        List<String> jobs = killing ? List.of(Objects.requireNonNull(KILLED_IN.get(day))) : List.of();
        Measurement measurement = runKilling(jobs, workspace, cluster, "run", "--env", "spark", "--as-of", day);
        report(name + (killing ? ", an executor killed" : ""), workspace, measurement);
    }

    /** Gives a command, and kills an executor once each of these jobs has begun. */
    private Measurement runKilling(List<String> jobs, Workspace workspace, Cluster cluster, String... command)
            throws IOException {
        EventLogs events = new EventLogs(workspace);
        Deque<String> left = new ArrayDeque<>(jobs);
        ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();
        var unused = watch.scheduleWithFixedDelay(
                () -> {
                    if (!left.isEmpty() && events.hasStarted(left.getFirst()) && cluster.killExecutor()) {
                        left.removeFirst();
                    }
                },
                POLL_MILLIS,
                POLL_MILLIS,
                TimeUnit.MILLISECONDS);
        Measurement measurement;
        try {
            measurement = workspace.starwright(command);
        } finally {
            watch.shutdownNow();
        }
        if (events.count("SparkListenerExecutorRemoved") < jobs.size()) {
            throw new IOException("the run ended before an executor was killed");
        }
        return measurement;
    }

    private void report(String name, Workspace workspace, Measurement measurement) throws IOException {
        EventLogs events = new EventLogs(workspace);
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
                events.count("SparkListenerJobEnd"),
                events.shuffledBytes() / 1e6,
                stored / 1e6,
                events.count("\"Reason\":\"(ExecutorLostFailure|FetchFailed|Resubmitted)\""));
        events.moveTo(module.resolve("target").resolve("spark-events " + name));
    }
}
