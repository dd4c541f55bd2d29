package org.starwright.model.read;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Semantics;
import org.starwright.model.shape.ShapeCheck;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.Budget;
import org.starwright.model.yaml.Mapping;
import org.starwright.model.yaml.Node;
import org.starwright.model.yaml.TextFile;
import org.starwright.model.yaml.Yaml;

/** Makes one tree of a project's files, its environment and the injected files, with variables filled in. */
final class Layers {
    private final Path project;
    private final UnaryOperator<TextFile> drafts;
    private final Budget parsing = new Budget();
    private final Set<String> injectedFiles = new HashSet<>();

    Layers(Path project, UnaryOperator<TextFile> drafts) {
        this.project = project;
        this.drafts = drafts;
    }

    Mapping resolve(@Nullable String environment, Map<String, String> overrides, List<Path> injections) {
        Path main = project.resolve(ModelReader.MODEL_FILE);
        if (!Files.exists(main)) {
            throw StarwrightException.model(
                    null,
                    "There is no " + ModelReader.MODEL_FILE + " in " + project + ".",
                    "Write one with 'starwright init', or name the project's folder with -p.");
        }
        Path kept = project.resolve(Semantics.INJECTED_FILE);
        Mapping written = new Includes(
                        project,
                        file -> file.equals(kept)
                                ? new Mapping(List.of(), new Position(Semantics.INJECTED_FILE, 0))
                                : file(file))
                .gather(main);
        List<Mapping> overlays = Stream.concat(Stream.of(kept).filter(Files::exists), injections.stream())
                .map(file -> Files.exists(file) ? file : project.resolve(file))
                .map(this::injection)
                .flatMap(Optional::stream)
                .toList();
        Mapping base = written;
        if (environment != null) {
            Mapping environments = inject(written, overlays).child(ModelKeys.ENVIRONMENTS.name());
            base = overlay(written, environment(environments, environment));
        }
        Mapping merged = inject(base, overlays).without(ModelKeys.ENVIRONMENTS.name());
        Budget budget = new Budget();
        Variables variables = new Variables(merged.child(ModelKeys.VARIABLES.name()), overrides, budget);
        return new Templates(project, variables, budget).expand(merged.without(ModelKeys.VARIABLES.name()), written);
    }

    /** The names of the files that {@link #resolve} injected. */
    Set<String> injectedFiles() {
        return injectedFiles;
    }

    private static Mapping inject(Mapping base, List<Mapping> injections) {
        Mapping merged = base;
        for (Mapping injection : injections) {
            merged = overlay(
                    merged,
                    Injections.joined(
                            merged, injection, injection.position().file().equals(Semantics.INJECTED_FILE)));
        }
        return merged;
    }

    private static Mapping overlay(Mapping base, Mapping overlay) {
        // A section with nothing under it says nothing: only an entry is removed by null.
        List<Mapping.Entry> said = overlay.entries().stream()
                .filter(entry -> !entry.value().isNull())
                .toList();
        return base.overlaidWith(new Mapping(said, overlay.position()));
    }

    private static Mapping environment(Mapping environments, String name) {
        if (!environments.names().contains(name)) {
            throw StarwrightException.model(
                    environments.position(),
                    "--env " + name + ": 'environments' has no environment named '" + name + "'.",
                    Hints.nearest(name, environments.names()));
        }
        return environments.child(name);
    }

    /** A file's content, unless it has been injected already. */
    private Optional<Mapping> injection(Path file) {
        TextFile text = TextFile.read(project, file, null);
        String name = text.name().toLowerCase(Locale.ROOT);
        Mapping injected = checked(
                name.endsWith(".csv") || name.endsWith(".tsv")
                        ? Injections.ofRows(TemplateRows.delimited(text, name.endsWith(".tsv") ? '\t' : ',', parsing))
                        : Yaml.parse(text, parsing));
        Value.root(injected)
                .refuse(List.of(ModelKeys.INCLUDE), "cannot be injected.", "Give each file its own --inject.");
        return injectedFiles.add(text.name()) ? Optional.of(injected) : Optional.empty();
    }

    private Mapping file(Path file) {
        return checked(Yaml.parse(drafts.apply(TextFile.read(project, file, null)), parsing));
    }

    private static Mapping checked(Node root) {
        ShapeCheck.check(Value.root(root), ModelKeys.FILE);
        return root instanceof Mapping map ? map : new Mapping(List.of(), root.position());
    }
}
