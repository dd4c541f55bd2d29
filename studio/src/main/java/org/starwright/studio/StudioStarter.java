package org.starwright.studio;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.starwright.api.ProjectOptions;
import org.starwright.api.StudioServer;
import org.starwright.explore.Sandbox;

/** How {@code starwright serve} finds the studio. */
public final class StudioStarter implements StudioServer {
    @Override
    public Running start(Path directory, ProjectOptions options, int port, @Nullable String token) {
        // Jetty and ELK look for their resources through the thread's class loader.
        Thread.currentThread().setContextClassLoader(StudioStarter.class.getClassLoader());
        Studio studio = Studio.start(directory, options, port, token);
        Thread rehearsal = new Thread(() -> rehearse(studio), "starwright-first-page");
        rehearsal.setDaemon(true);
        rehearsal.start();
        return studio;
    }

    /** Asks for the first page, so that its classes are loaded by the time that the user has opened the address. */
    private static void rehearse(Studio studio) {
        Sandbox.prepare();
        try (InputStream page = URI.create(studio.address())
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            page.readAllBytes();
        } catch (IOException unanswered) {
            // The user's own request will tell why.
        }
    }
}
