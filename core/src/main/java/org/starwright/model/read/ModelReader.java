package org.starwright.model.read;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.model.Semantics;
import org.starwright.model.SparkSettings;
import org.starwright.model.shape.Value;
import org.starwright.model.yaml.TextFile;

/** Reads a project's model, and checks all that can be checked without its sources. */
public final class ModelReader {
    public static final String MODEL_FILE = "starwright.yaml";

    private ModelReader() {}

    /**
     * Reads the model, or throws a {@link StarwrightException} for its first fault.
     *
     * @param environment the name of the environment to lay over the model
     * @param variables values for declared variables
     * @param injections files to lay over the model, in order; a relative path is looked for in the working folder and
     *     then in the project
     */
    public static Model read(
            Path directory, @Nullable String environment, Map<String, String> variables, List<Path> injections) {
        return read(directory, environment, variables, injections, false);
    }

    /**
     * Reads the model for a run.
     *
     * @param takeOver whether it may replace other projects' shared dimensions in the metastore
     */
    public static Model read(
            Path directory,
            @Nullable String environment,
            Map<String, String> variables,
            List<Path> injections,
            boolean takeOver) {
        return read(directory, environment, variables, injections, takeOver, UnaryOperator.identity());
    }

    /**
     * Reads the model as it would be after an edit.
     *
     * @param drafts is given each model file as it is saved, and returns the text to read in its place
     */
    public static Model read(
            Path directory,
            @Nullable String environment,
            Map<String, String> variables,
            List<Path> injections,
            boolean takeOver,
            UnaryOperator<TextFile> drafts) {
        Path project = directory.toAbsolutePath().normalize();
        Layers layers = new Layers(project, drafts);
        Value root = Value.root(layers.resolve(environment, variables, injections));
        SparkSettings spark = EngineReader.read(root);
        List<ModelObject> objects = objects(root);
        Semantics semantics = new SemanticsReader(root, project, objects, layers.injectedFiles(), takeOver).read();
        List<ModelObject> withCopies = Copies.addTo(objects, semantics);
        Model model = new Model(
                project,
                root.find(ModelKeys.WAREHOUSE)
                        .map(file -> path(project, file))
                        .orElse(project.resolve("warehouse.duckdb")),
                spark,
                root.find(ModelKeys.TIMEZONE).map(ModelReader::zone).orElse(ZoneId.of("UTC")),
                withCopies,
                root.items(RelationReader.RELATIONS).stream()
                        .map(RelationReader::read)
                        .toList(),
                semantics,
                DatabasesReader.read(root, project, withCopies),
                OperationsReader.read(root, project, withCopies));
        References.check(model);
        return model;
    }

    private static List<ModelObject> objects(Value root) {
        Namespace namespace = new Namespace();
        for (Value.Named written : root.entries()) {
            for (Section section : ModelKeys.SECTIONS) {
                if (written.name().is(section.key().name())) {
                    written.value().entries().forEach(entry -> namespace.add(section.read(entry)));
                }
            }
        }
        return namespace.objects();
    }

    static Path path(Path project, Value file) {
        try {
            return project.resolve(file.text().replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw file.error("'" + file.shown() + "' is not a path: " + e.getReason() + ".", null);
        }
    }

    private static ZoneId zone(Value zone) {
        try {
            return ZoneId.of(zone.text());
        } catch (DateTimeException e) {
            throw zone.error(
                    "Unknown time zone '" + zone.shown() + "'.",
                    Hints.nearest(zone.shown(), new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }
}
