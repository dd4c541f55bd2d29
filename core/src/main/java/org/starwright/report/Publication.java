package org.starwright.report;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@code publish} wrote.
 *
 * @param warnings a sentence for each thing that the format cannot express
 */
public record Publication(List<Path> files, List<String> warnings) {}
