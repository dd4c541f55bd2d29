package org.starwright.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;

/**
 * One step of a job.
 *
 * @param condition SQL that must be true for the step to be taken
 */
public record JobStep(Action action, @Nullable Located condition, Position position) {

    /** What a step does. */
    public sealed interface Action {
        /** How messages name it. */
        String label();
    }

    /** Loads these objects, or all if there are none. */
    public record Load(List<String> objects) implements Action {
        @Override
        public String label() {
            return "run " + (objects.isEmpty() ? "all" : String.join(", ", objects));
        }
    }

    /** Takes the steps of another job. */
    public record Nested(String job) implements Action {
        @Override
        public String label() {
            return "job " + job;
        }
    }

    /** Writes a semantic model, or all if none is named, for another tool. */
    public record Publish(@Nullable String model, String format, Path folder) implements Action {
        @Override
        public String label() {
            return "publish " + Objects.requireNonNullElse(model, "all") + " as " + format;
        }
    }
}
