package org.starwright.source.part;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.starwright.engine.TextScans;

/**
 * A delimited file that was checked from end to end, so that the engine reads the same rows as Java and cannot fail.
 *
 * @param firstField the field that holds the first column
 * @param padded the fields in which some value may need trimming
 * @param sample rows from all over the file, by column
 */
public record FlawlessFile(
        Path path, TextScans.Layout layout, int firstField, long rows, BitSet padded, List<List<String>> sample) {}
