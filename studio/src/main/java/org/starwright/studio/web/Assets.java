package org.starwright.studio.web;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.webjars.WebJarVersionLocator;

/** The styles and scripts, which all come from the class path. Javalin's own handler needs folder entries in a jar. */
public final class Assets {
    private static final Pattern FILE = Pattern.compile("\\w[\\w.-]*\\.(js|css|svg)");
    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=utf-8", "css", "text/css; charset=utf-8", "svg", "image/svg+xml");

    private Assets() {}

    public static void addTo(Site site) {
        WebJarVersionLocator webJars = new WebJarVersionLocator();
        Map.of(
                        "/assets/", "org/starwright/studio/assets",
                        "/lib/htmx/", webJars.fullPath("htmx.org", "dist"),
                        "/lib/chart/", webJars.fullPath("chart.js", "dist"),
                        "/lib/ace/", webJars.fullPath("ace-builds", "src-min-noconflict"))
                .forEach((path, folder) -> site.get(path + "{file}", request -> serve(request, "/" + folder + "/")));
    }

    private static void serve(Context request, String folder) {
        Matcher file = FILE.matcher(request.pathParam("file"));
        InputStream content = file.matches() ? Assets.class.getResourceAsStream(folder + file.group()) : null;
        if (content == null) {
            throw new NotFoundResponse("There is no such file.");
        }
        request.header("Cache-Control", "private, max-age=600")
                .contentType(Objects.requireNonNull(TYPES.get(file.group(1))))
                .result(content);
    }
}
