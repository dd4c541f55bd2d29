package org.starwright.report;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@code generate} has written. The names are relative to the folder.
 *
 * @param changed those of the files that are new or differ from before
 */
public record GeneratedPlans(
        Path folder, List<String> files, List<String> changed, List<String> removed, List<String> warnings) {}
