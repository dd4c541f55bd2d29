package org.starwright.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Project;
import org.starwright.load.RunOptions;
import org.starwright.report.ObjectReport;
import org.starwright.report.RunListener;
import org.starwright.report.RunReport;

/** A project in a folder of its own, whose every run is checked for what holds of all runs. */
final class Trial implements AutoCloseable {
    private static final LocalDate DAY_ZERO = LocalDate.of(2024, 1, 1);

    private final Path directory = newFolder();
    private final StringBuilder story = new StringBuilder();
    private final Map<String, String> files = new TreeMap<>();
    private final Random random;
    private final List<String> tables;
    private final Project project;
    private Map<String, String> filesAtLastRun = Map.of();
    private Map<String, List<String>> stored = Map.of();
    private long writes;

    Trial(Random random, String model, String... tables) {
        this.random = random;
        this.tables = List.of(tables);
        write("starwright.yaml", model + "\nengine: " + System.getProperty("test.engine", "duckdb") + "\n");
        project = Project.open(directory);
    }

    /**
     * As many seeds as there are kinds of trial. {@code -Dhistory.rounds} gives more, {@code -Dhistory.from} others, and
     * {@code -Dhistory.every} fewer.
     */
    static Arbitrary<Integer> seeds(int kinds) {
        int from = Integer.getInteger("history.from", 0);
        int every = Integer.getInteger("history.every", 1);
        return Arbitraries.integers()
                .between(from * kinds, (from + Integer.getInteger("history.rounds", 1)) * kinds - 1)
                .filter(seed -> (seed - from * kinds) % every == Math.min(every, kinds) / 2);
    }

    private static Path newFolder() {
        try {
            return Files.createTempDirectory("trial");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String day(int number) {
        return switch (number) {
            case ReferenceDimension.BEGINNING -> "1900-01-01";
            case ReferenceDimension.END -> "9999-12-31";
            default -> DAY_ZERO.plusDays(number).toString();
        };
    }

    static String line(@Nullable Object... cells) {
        return Arrays.stream(cells).map(cell -> Objects.toString(cell, "")).collect(Collectors.joining(","));
    }

    /** Has small files read as large ones are, until a trial closes. */
    static void takeFilesForLarge(boolean large) {
        System.setProperty("starwright.filesAreLarge", Boolean.toString(large));
    }

    void write(String file, String header, List<String> lines) {
        write(file, header + "\n" + lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
    }

    void write(String file, String text) {
        story.append("--- file ").append(file).append('\n').append(text);
        files.put(file, text);
        try {
            Path path = Files.writeString(directory.resolve(file), text);
            Files.setLastModifiedTime(path, FileTime.from(Instant.ofEpochSecond(++writes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs, at times with a plan before, or twice, or again after an undo. */
    RunReport run(int day, String... objects) {
        RunOptions options =
                RunOptions.DEFAULT.at(DAY_ZERO.plusDays(day).atStartOfDay()).only(objects);
        int variation = random.nextInt(5);
        Map<String, List<String>> before = stored;
        RunReport plan = variation == 0 ? project.plan(options, RunListener.SILENT) : null;
        RunReport report = run(options);
        if (plan != null) {
            assertThat(counts(plan)).as(story("the plan")).isEqualTo(counts(report));
        } else if (variation == 1) {
            Map<String, List<String>> after = stored;
            assertThat(run(options).objects())
                    .as(story("a rerun"))
                    .allMatch(object -> object.inserted() + object.updated() + object.deleted() == 0);
            assertThat(stored).as(story("a rerun")).isEqualTo(after);
        } else if (variation == 2 && undo(before)) {
            assertThat(counts(run(options))).as(story("a run after undo")).isEqualTo(counts(report));
        }
        filesAtLastRun = Map.copyOf(files);
        return report;
    }

    /** Runs what was written, and takes both the run and the files back. Returns false if the run changed nothing. */
    boolean runByMistake(int day) {
        Map<String, List<String>> before = stored;
        run(RunOptions.DEFAULT.at(DAY_ZERO.plusDays(day).atStartOfDay()));
        if (!undo(before)) {
            filesAtLastRun = Map.copyOf(files);
            return false;
        }
        for (String file : List.copyOf(files.keySet())) {
            String text = filesAtLastRun.get(file);
            if (text == null) {
                story.append("--- remove ").append(file).append('\n');
                assertThat(FileUtils.deleteQuietly(directory.resolve(file).toFile()))
                        .isTrue();
                files.remove(file);
            } else if (!text.equals(files.get(file))) {
                write(file, text);
            }
        }
        return true;
    }

    private boolean undo(Map<String, List<String>> before) {
        if (before.isEmpty() || before.equals(stored)) {
            return false;
        }
        story.append("--- ok undo\n");
        project.undo();
        stored = readTables();
        assertThat(stored).as(story("undo")).isEqualTo(before);
        return true;
    }

    private RunReport run(RunOptions options) {
        story.append("--- ok run %s --as-of %s\n".formatted(String.join(" ", options.objects()), options.asOf()));
        RunReport report;
        try {
            report = project.run(options, RunListener.SILENT);
        } catch (RuntimeException failure) {
            throw new AssertionError(story("a failure"), failure);
        }
        stored = readTables();
        assertThat(counts(report).values())
                .as(story("the counts"))
                .allSatisfy(counts -> assertThat(counts).allMatch(count -> count >= 0));
        return report;
    }

    private static Map<String, List<Long>> counts(RunReport report) {
        Map<String, List<Long>> counts = new TreeMap<>();
        for (ObjectReport object : report.objects()) {
            ObjectReport.RowCounts rows = object.rows();
            counts.put(
                    object.name(),
                    List.of(
                            object.inserted(),
                            object.updated(),
                            object.deleted(),
                            rows.loaded(),
                            rows.unchanged(),
                            rows.filtered(),
                            rows.repeated(),
                            rows.rejected()));
        }
        return counts;
    }

    private Map<String, List<String>> readTables() {
        Map<String, List<String>> contents = new TreeMap<>();
        tables.forEach(table -> contents.put(table, query("SELECT * FROM " + table + " ORDER BY ALL")));
        return contents;
    }

    Project project() {
        return project;
    }

    /** Each row with commas between its values. */
    List<String> query(String query) {
        List<String> rows = new ArrayList<>();
        project.sql(query, row -> rows.add(line(row.values().toArray())));
        return rows;
    }

    /** The steps so far as a case, for the message of a failure. */
    String story(String subject) {
        return subject + " after\n" + story;
    }

    @Override
    public void close() {
        takeFilesForLarge(false);
        FileUtils.deleteQuietly(directory.toFile());
    }
}
