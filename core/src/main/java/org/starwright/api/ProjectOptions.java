package org.starwright.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What varies the model.
 *
 * @param environment the name of the environment to merge over it
 * @param variables values that override the model's {@code variables}
 * @param injections files to merge over it
 * @param takeOver whether a run may replace other projects' shared dimensions in the metastore
 */
public record ProjectOptions(
        @Nullable String environment, Map<String, String> variables, List<Path> injections, boolean takeOver) {
    public static final ProjectOptions DEFAULT = new ProjectOptions(null, Map.of(), List.of(), false);
}
