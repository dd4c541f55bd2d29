package org.starwright.benchmarks;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs and measures whole processes. */
final class Processes {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final String OUTPUT = "output.log";
    private static final long SAMPLE_MILLISECONDS = 20;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    private Processes() {}

    /** Runs a script through DuckDB's standard JDBC jar, in a JVM with default settings. */
    static Measurement sql(Path folder, String database, String script) throws IOException {
        Files.writeString(folder.resolve("script.sql"), script);

        String classes = System.getProperty("java.class.path");
        return measure(folder, List.of(JAVA, "-cp", classes, RunSql.class.getName(), database, "script.sql"), 0);
    }

    static Measurement measure(Path folder, List<String> command, int status) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(OUTPUT).toFile());
        // Else a commit would wait for what earlier processes have written and deleted.
        new ProcessBuilder("sync").start().onExit().join();
        long start = System.nanoTime();
        Process process = builder.start();
        long peak = 0;
        try {
            while (!process.waitFor(SAMPLE_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                peak = Math.max(peak, peakBytes(process));
            }
        } catch (InterruptedException e) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != status) {
            throw new IOException("exit status " + process.exitValue() + " in " + folder + ":\n" + said(folder));
        }
        return new Measurement(seconds, peak / 1_000_000);
    }

    /** What the last process in the folder printed. */
    static String said(Path folder) throws IOException {
        return Files.readString(folder.resolve(OUTPUT));
    }

    /** Linux's own high-water mark of resident memory. It is 0 elsewhere, and once the process has ended. */
    private static long peakBytes(Process process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return peak.find() ? Long.parseLong(peak.group(1)) * 1024 : 0;
        } catch (IOException e) {
            return 0;
        }
    }
}
