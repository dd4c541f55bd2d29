package org.starwright.source;

import java.nio.file.Path;

/**
 * A file as it was when it was found.
 *
 * @param label its path relative to the project, with {@code /}
 */
public record SourceFile(Path path, String label, long size, long modifiedNanos) {
    public String baseName() {
        return label.substring(label.lastIndexOf('/') + 1);
    }
}
