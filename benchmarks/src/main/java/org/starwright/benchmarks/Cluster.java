package org.starwright.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A standalone Spark cluster on loopback: a master, and two workers with a core each. */
final class Cluster implements AutoCloseable {
    private static final Duration START = Duration.ofMinutes(5);
    private static final int WORKERS = 2;

    private final Path home;
    private final String master;
    private final List<Process> processes = new ArrayList<>();

    /** The workers get Spark's own jars alone, as in a distribution. */
    Cluster(Path module, Path home) throws IOException {
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        try (Stream<Path> files = Files.list(module)) {
            for (Path jar : files.filter(
                            file -> file.getFileName().toString().matches("(?!starwright|iceberg).*\\.jar"))
                    .toList()) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.master = "spark://127.0.0.1:" + free.getLocalPort();
        }
    }

    String master() {
        return master;
    }

    void start() throws IOException {
        launch("master.Master", "--port", master.substring(master.lastIndexOf(':') + 1));
        awaitMaster("ALIVE", 1);
        for (int worker = 0; worker < WORKERS; worker++) {
            launch(
                    "worker.Worker",
                    "--cores",
                    "1",
                    "--memory",
                    "3g",
                    "--work-dir",
                    home.resolve("work" + worker).toString(),
                    master);
        }
        awaitMaster("Registering worker", WORKERS);
    }

    private void launch(String daemon, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                home.resolve("jars") + "/*",
                "org.apache.spark.deploy." + daemon,
                "--host",
                "127.0.0.1",
                "--webui-port",
                "0"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve(processes.size() + ".log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13", "SPARK_LOCAL_IP", "127.0.0.1"));
        processes.add(builder.start());
    }

    private void awaitMaster(String phrase, int times) throws IOException {
        Instant deadline = Instant.now().plus(START);
        while (Pattern.compile(phrase)
                        .matcher(Files.readString(home.resolve("0.log")))
                        .results()
                        .count()
                < times) {
            if (Instant.now().isAfter(deadline) || !processes.stream().allMatch(Process::isAlive)) {
                throw new IOException("the cluster did not start: see the logs in " + home);
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    /** Kills the first worker's executor without warning, and tells whether it had one. */
    boolean killExecutor() {
        List<ProcessHandle> executors = processes.get(1).children().toList();
        executors.forEach(ProcessHandle::destroyForcibly);
        return !executors.isEmpty();
    }

    /** Whether the master, a worker or an executor has printed the text. */
    boolean hasLogged(String text) throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            for (Path log : files.filter(file -> file.toString().matches(".*(\\.log|stderr|stdout)"))
                    .toList()) {
                if (Files.readString(log, StandardCharsets.ISO_8859_1).contains(text)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void close() {
        for (Process process : processes) {
            List<ProcessHandle> executors = process.descendants().toList();
            process.destroyForcibly();
            executors.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
