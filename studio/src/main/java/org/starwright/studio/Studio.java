package org.starwright.studio;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.util.JavalinBindException;
import io.javalin.util.JavalinLogger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.api.ProjectOptions;
import org.starwright.api.StudioServer;
import org.starwright.error.StarwrightException;
import org.starwright.studio.http.HttpApi;
import org.starwright.studio.see.ModelPages;
import org.starwright.studio.see.QueryPages;
import org.starwright.studio.see.RowPages;
import org.starwright.studio.see.RunPages;
import org.starwright.studio.task.Tasks;
import org.starwright.studio.web.Assets;
import org.starwright.studio.web.Errors;
import org.starwright.studio.web.Guard;
import org.starwright.studio.web.Site;
import org.starwright.studio.web.Workspace;

/** A studio that listens on loopback. */
public final class Studio implements StudioServer.Running {
    private static final String LOOPBACK = "127.0.0.1";
    private static final int HIGHEST_PORT = 65_535;

    private final Workspace workspace;
    private final Guard guard;
    private final List<String> routes = new ArrayList<>();
    private final Javalin server;

    private Studio(Workspace workspace, Guard guard) {
        this.workspace = workspace;
        this.guard = guard;
        this.server = Javalin.create(this::configure);
    }

    /** In the order of the navigation. */
    private static void addSections(Site site) {
        new HttpApi(site).register();
        new ModelPages(site).register();
        new RowPages(site).register();
        new RunPages(site).register();
        new QueryPages(site).register();
        new Tasks(site).register();
    }

    /**
     * Starts a studio, whatever the folder holds.
     *
     * @param port 0 for any free one
     * @param token null for a random one
     */
    public static Studio start(Path directory, ProjectOptions options, int port, @Nullable String token) {
        if (!Files.isDirectory(directory)) {
            throw StarwrightException.model(
                    null, "There is no folder " + directory + ".", "Make it first, or name another with -p.");
        }
        if (port < 0 || port > HIGHEST_PORT) {
            throw StarwrightException.model(null, "--port takes a number from 0 to 65535.", "0 takes any free port.");
        }
        JavalinLogger.enabled = false;
        Guard guard = new Guard(token);
        Studio studio = new Studio(new Workspace(directory, options), guard);
        try {
            studio.server.start(LOOPBACK, port);
        } catch (JavalinBindException taken) {
            studio.close();
            throw StarwrightException.system(
                    "The port " + port + " is in use, or closed to this user.",
                    "Name another with --port, or 0 for any free one.",
                    taken);
        }
        return studio;
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.prefer405over404 = true;
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.http.maxRequestSize = Site.MOST_BODY_BYTES;
        config.jetty.multipartConfig.maxTotalRequestSize(Site.MOST_BODY_BYTES, SizeUnit.BYTES);
        config.routes.before(guard::admit);
        Site site = new Site(config.routes, workspace);
        new Errors(site).addTo(config);
        Assets.addTo(site);
        addSections(site);
        routes.addAll(site.routes());
    }

    /** The address without a path, such as {@code http://127.0.0.1:7827}. */
    public String origin() {
        return "http://" + LOOPBACK + ":" + server.port();
    }

    public String token() {
        return guard.token();
    }

    List<String> routes() {
        return routes;
    }

    public Workspace workspace() {
        return workspace;
    }

    @Override
    public String address() {
        return origin() + "/?token=" + token();
    }

    @Override
    public void close() {
        workspace.close();
        server.stop();
    }
}
