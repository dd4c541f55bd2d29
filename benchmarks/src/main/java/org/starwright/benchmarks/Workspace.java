package org.starwright.benchmarks;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folder of one repetition of a trial. It stays for a look if the trial fails. */
record Workspace(Path module, Path folder, BigDecimal scale, boolean throughApi) {
    Workspace(Path module, Path folder, BigDecimal scale) {
        this(module, folder, scale, false);
    }

    static Workspace create(Path module, String trial, BigDecimal scale) throws IOException {
        Workspace workspace =
                new Workspace(module, module.resolve("target/work").resolve(trial), scale);
        workspace.delete();
        Files.createDirectories(workspace.folder);
        // Lets the launcher build, so that no build is timed.
        workspace.starwright("--version");
        return workspace;
    }

    /** The same folder, taking its input from another scale. */
    Workspace at(BigDecimal other) {
        return new Workspace(module, folder, other, throughApi);
    }

    /** The same, giving to the Java API those commands that it has. */
    Workspace throughApi(boolean wanted) {
        return new Workspace(module, folder, scale, wanted);
    }

    /** The folder of the jars that the launcher runs. */
    Path libraries() throws IOException {
        Path builds = module.resolveSibling(".launcher");
        return builds.resolve(Files.readString(builds.resolve("current")).strip())
                .resolve("lib");
    }

    Path generated(String file) throws IOException {
        return new Data(module.resolve("target/data"), scale).file(file);
    }

    /** Takes a model of the resource folder {@code models}. */
    Workspace model(String name) throws IOException {
        Files.writeString(folder.resolve("starwright.yaml"), Resources.text("models/" + name + ".yaml"));
        return this;
    }

    /** Brings generated files in under their own names. */
    Workspace inputs(String... files) throws IOException {
        for (String file : files) {
            input(file, file);
        }
        return this;
    }

    /** Brings a generated file in under other names, as hard links, which cost no time and no space. */
    Workspace input(String file, String... names) throws IOException {
        Path generated = generated(file);
        for (String name : names) {
            Path link = folder.resolve(name);
            Files.createDirectories(Objects.requireNonNull(link.getParent()));
            Files.deleteIfExists(link);
            Files.createLink(link, generated);
        }
        return this;
    }

    Measurement starwright(String... arguments) throws IOException {
        return starwright(0, List.of(arguments));
    }

    Measurement starwright(int status, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.addAll(
                0,
                throughApi && Embedding.takes(arguments)
                        ? Embedding.command(this)
                        : List.of(module.toAbsolutePath()
                                .resolveSibling("starwright")
                                .toString()));
        return Processes.measure(folder, command, status);
    }

    /** Runs a script of the resource folder {@code baselines} on a new database file. */
    Measurement baseline(String name) throws IOException {
        return Processes.sql(folder, "baseline.duckdb", Resources.text("baselines/" + name + ".sql"));
    }

    /** Runs scripts of the resource folder {@code checks} on the warehouse. */
    void check(List<String> names) throws IOException {
        StringBuilder script = new StringBuilder(Resources.text("checks/begin.sql"));
        for (String name : names) {
            script.append(Resources.text("checks/" + name + ".sql"));
        }
        Processes.sql(folder, ":memory:", script + Resources.text("checks/end.sql"));
    }

    /** Fails unless the last process printed each phrase. */
    void expectSaid(String... phrases) throws IOException {
        String said = Processes.said(folder);
        if (!Stream.of(phrases).allMatch(said::contains)) {
            throw new IOException("expected " + List.of(phrases) + " in:\n" + said);
        }
    }

    void delete() throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }
}
