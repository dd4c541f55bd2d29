package org.starwright.studio.web;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The styles and scripts, which all come from the class path. Javalin's own handler needs folder entries in a jar. */
public final class Assets {
    private static final String WEBJARS = "/META-INF/resources/webjars/";
    private static final Pattern FILE = Pattern.compile("\\w[\\w.-]*\\.(js|css|svg)");

    private static final Map<String, String> TYPES =
            Map.of("js", "text/javascript; charset=utf-8", "css", "text/css; charset=utf-8", "svg", "image/svg+xml");

    private static final Map<String, String> FOLDERS = Map.of(
            "/assets/", "/org/starwright/studio/assets/",
            "/lib/htmx/", WEBJARS + "htmx.org/2.0.4/dist/",
            "/lib/echarts/", WEBJARS + "echarts/5.3.1/dist/",
            "/lib/ace/", WEBJARS + "ace/1.23.4/src-min-noconflict/");

    private Assets() {}

    public static void addTo(Site site) {
        FOLDERS.forEach((path, folder) -> site.get(path + "{file}", request -> serve(request, folder)));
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
