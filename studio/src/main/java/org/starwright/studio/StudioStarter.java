package org.starwright.studio;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.starwright.api.ProjectOptions;
import org.starwright.api.StudioServer;

/** How {@code starwright serve} finds the studio. */
public final class StudioStarter implements StudioServer {
    @Override
    public Running start(Path directory, ProjectOptions options, int port, @Nullable String token) {
        // Jetty and ELK look for their resources through the thread's class loader.
        Thread.currentThread().setContextClassLoader(StudioStarter.class.getClassLoader());
        Studio studio = Studio.start(directory, options, port, token);
        Thread warmUp = new Thread(() -> WarmUp.perform(studio), "starwright-warm-up");
        warmUp.setDaemon(true);
        warmUp.start();
        return studio;
    }
}
