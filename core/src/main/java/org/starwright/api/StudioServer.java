package org.starwright.api;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The studio, whose libraries lie apart from the other commands' and are found by {@code ServiceLoader}. */
public interface StudioServer {
    /** A studio that is listening. */
    interface Running extends AutoCloseable {
        /** The address to open, with its token. */
        String address();

        @Override
        void close();
    }

    /**
     * Starts on loopback. The folder need not hold a model, or a right one.
     *
     * @param port 0 for any free one
     * @param token null for a random one
     */
    Running start(Path directory, ProjectOptions options, int port, @Nullable String token);
}
