package org.starwright.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Spark has logged of the applications that ran in a workspace. */
record EventLogs(Workspace workspace) {
    private static final Pattern SHUFFLED = Pattern.compile("\"Shuffle Bytes Written\":(\\d+)");

    Path folder() {
        return workspace.folder().resolve("events");
    }

    private List<Path> logs() throws IOException {
        try (Stream<Path> files = Files.list(folder())) {
            return files.filter(file -> file.getFileName().toString().startsWith("app-"))
                    .toList();
        }
    }

    private String text() {
        try {
            StringBuilder events = new StringBuilder();
            for (Path log : logs()) {
                events.append(Files.readString(log, StandardCharsets.ISO_8859_1));
            }
            return events.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long count(String regex) {
        return Pattern.compile(regex).matcher(text()).results().count();
    }

    /** Whether a job whose description begins so has begun. */
    boolean hasStarted(String description) {
        return text().contains("\"spark.job.description\":\"" + description);
    }

    long shuffledBytes() {
        return SHUFFLED.matcher(text())
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }

    /** Keeps the last log for a look, and leaves the folder to the next application. */
    void moveTo(Path file) throws IOException {
        for (Path log : logs()) {
            Files.move(log, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
