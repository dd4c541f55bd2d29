package org.starwright.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.starwright.cli.nights.Business;
import org.starwright.cli.nights.Expected;
import org.starwright.cli.nights.Night;

/**
 * Each release leaves a project with its warehouse, metastore and target, and a case that carries on from there. Every
 * later release must pass that case. {@code scripts/fixture} makes this release's.
 */
class ReleasedFormatsTest {
    private static final Path FIXTURES = Path.of("src/test/released");
    private static final String CASE = "carry-on.case";
    private static final int NIGHTS = 6;

    @TempDir
    private Path folder;

    static List<String> fixtures() throws IOException {
        return Holdings.names(FIXTURES);
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void opensAndLoadsInto(String fixture) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(FIXTURES.resolve(fixture))) {
            copy(zip.getPath("/"), folder);
        }
        new CaseRunner(folder).run(folder.resolve(CASE));
    }

    @Test
    @EnabledIfSystemProperty(named = "fixture.write", matches = "true")
    void write() throws IOException {
        Sandbox project = new Sandbox(folder);
        Business business = new Business(1);
        List<Night> nights = Stream.generate(business::next).limit(NIGHTS + 2).toList();
        for (Night night : nights.subList(0, NIGHTS)) {
            night.deliverTo(folder);
            project.ok(night.run());
        }
        project.write(
                CASE,
                answers(nights.subList(0, NIGHTS))
                        + load(nights.subList(0, NIGHTS + 1))
                        + "--- ok undo\n--- ok undo\n" + answers(nights.subList(0, NIGHTS - 1))
                        + "--- remove warehouse.duckdb\n--- ok restore mart\n"
                        + load(
                                nights.get(NIGHTS),
                                Stream.concat(nights.stream().limit(NIGHTS - 1), Stream.of(nights.get(NIGHTS + 1)))
                                        .toList()));
        Path fixture = Files.createDirectories(FIXTURES)
                .resolve(project.ok("--version").strip().replace(' ', '-') + ".zip");
        Files.deleteIfExists(fixture);
        try (FileSystem zip = FileSystems.newFileSystem(fixture, Map.of("create", "true"))) {
            copy(folder, zip.getPath("/"));
        }
    }

    private static String load(List<Night> nights) {
        return load(nights.get(nights.size() - 2), nights);
    }

    /** The steps that turn one night's folder into that of the last night, load it, and check the result. */
    private static String load(Night present, List<Night> nights) {
        Night night = nights.get(nights.size() - 1);
        Map<String, String> former = present.texts();
        StringBuilder steps = new StringBuilder();
        night.texts()
                .forEach((name, text) ->
                        steps.append(text.equals(former.remove(name)) ? "" : "--- file " + name + "\n" + text));
        former.keySet().forEach(name -> steps.append("--- remove " + name + "\n"));
        return steps + "--- ok " + String.join(" ", night.run()) + "\n" + answers(nights);
    }

    /** A case compares rows in their order, so each is one text, sorted. */
    private static String answers(List<Night> nights) {
        StringBuilder steps = new StringBuilder();
        new Expected(nights).answers().forEach((query, rows) -> {
            steps.append("--- rows SELECT concat_ws(' ', *COLUMNS(*)) AS line FROM (" + query + ") ORDER BY line\n");
            rows.stream().map(row -> row.replace(',', ' ') + "\n").sorted().forEach(steps::append);
        });
        return steps.toString();
    }

    private static void copy(Path from, Path to) throws IOException {
        for (String name : Holdings.names(from)) {
            Files.createDirectories(to.resolve(name).getParent());
            Files.copy(from.resolve(name), to.resolve(name));
        }
    }
}
