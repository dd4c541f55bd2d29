package org.starwright.model;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;

/**
 * The folder of shared dimensions.
 *
 * @param named whether the model names it, as one that other projects use
 * @param takeOver whether a run may replace another project's shared dimensions
 */
public record Metastore(Path folder, boolean named, boolean takeOver) {
    public static final String DEFINITION = ".yaml";
    public static final String MEMBERS = ".parquet";

    /** The file of a shared dimension. No name leads out of the folder, and case does not matter. */
    public Path file(String name, String extension) {
        String spelt = URLEncoder.encode(name.toLowerCase(Locale.ROOT), StandardCharsets.UTF_8);
        return folder.resolve(spelt.replace("*", "%2A").replace(".", "%2E") + extension);
    }
}
