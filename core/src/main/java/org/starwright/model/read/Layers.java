package org.starwright.model.read;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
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
    private final Budget parsing = new Budget();

    Layers(Path project) {
        this.project = project;
    }

    Mapping resolve(@Nullable String environment, Map<String, String> overrides, List<Path> injections) {
        Path main = project.resolve(ModelReader.MODEL_FILE);
        if (!Files.exists(main)) {
            throw StarwrightException.model(
                    null,
                    "There is no " + ModelReader.MODEL_FILE + " in " + project + ".",
                    "Write one with 'starwright init', or name the project's folder with -p.");
        }
        Mapping written = new Includes(project, this::file).gather(main);
        List<Mapping> overlays =
                new ArrayList<>(injections.stream().map(this::injection).toList());
        if (environment != null) {
            Mapping environments = overlay(written, overlays).child(ModelKeys.ENVIRONMENTS.name());
            overlays.add(0, environment(environments, environment));
        }
        Mapping merged = overlay(written, overlays).without(ModelKeys.ENVIRONMENTS.name());
        Budget budget = new Budget();
        Variables variables = new Variables(merged.child(ModelKeys.VARIABLES.name()), overrides, budget);
        return new Templates(project, variables, budget).expand(merged.without(ModelKeys.VARIABLES.name()), written);
    }

    private static Mapping overlay(Mapping base, List<Mapping> overlays) {
        Mapping merged = base;
        for (Mapping overlay : overlays) {
            // A section with nothing under it says nothing: only an entry is removed by null.
            List<Mapping.Entry> said = overlay.entries().stream()
                    .filter(entry -> !entry.value().isNull())
                    .toList();
            merged = merged.overlaidWith(new Mapping(said, overlay.position()));
        }
        return merged;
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

    private Mapping injection(Path file) {
        Mapping injected = file(Files.exists(file) ? file : project.resolve(file));
        Value.root(injected)
                .refuse(List.of(ModelKeys.INCLUDE), "cannot be injected.", "Give each file its own --inject.");
        return injected;
    }

    private Mapping file(Path file) {
        Node root = Yaml.parse(TextFile.read(project, file, null), parsing);
        ShapeCheck.check(Value.root(root), ModelKeys.FILE);
        return root instanceof Mapping map ? map : new Mapping(List.of(), root.position());
    }
}
