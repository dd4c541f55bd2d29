package org.starwright.model;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model's {@code read}. What is null is recognised from the file.
 *
 * @param headerRow counted from 1
 * @param decimal the decimal mark, a point or a comma
 */
public record ReadOptions(
        @Nullable Character delimiter,
        @Nullable Charset encoding,
        @Nullable Integer headerRow,
        @Nullable String sheet,
        @Nullable Character decimal,
        List<String> nulls,
        boolean pad) {
    public static final ReadOptions NONE = new ReadOptions(null, null, null, null, null, List.of(), false);
}
