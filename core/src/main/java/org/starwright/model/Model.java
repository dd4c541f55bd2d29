package org.starwright.model;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Hints;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/**
 * A whole project.
 *
 * @param directory the absolute folder that the model's paths are relative to
 * @param spark null if the engine is DuckDB
 */
public record Model(
        Path directory,
        Path warehouse,
        @Nullable SparkSettings spark,
        ZoneId timezone,
        List<ModelObject> objects,
        List<Relation> relations,
        Semantics semantics,
        Databases databases,
        Operations operations) {
    public Optional<ModelObject> find(String name) {
        return objects.stream()
                .filter(object -> object.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The object of that name, or an error that offers the nearest. */
    public ModelObject object(String name, @Nullable Position position) {
        return find(name)
                .orElseThrow(() -> StarwrightException.model(
                        position,
                        "The model has no object named '" + name + "'.",
                        Hints.nearest(
                                name, objects.stream().map(ModelObject::name).toList())));
    }
}
