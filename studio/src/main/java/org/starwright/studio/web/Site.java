package org.starwright.studio.web;

import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.starwright.api.Activity;
import org.starwright.api.Courtesy;
import org.starwright.error.StarwrightException;

/** Where a section of the studio adds its routes and navigation, and renders its templates. */
public final class Site {
    /** For a body that is read whole. A handler that streams one sets its own limit. */
    public static final int MOST_BODY_BYTES = 10_000_000;

    private final RoutesConfig routes;
    private final Workspace workspace;
    private final TemplateEngine templates =
            TemplateEngine.createPrecompiled(null, ContentType.Html, Site.class.getClassLoader());
    private final List<Link> navigation = new ArrayList<>();

    private final List<String> added = new ArrayList<>();

    /** An entry of the navigation. */
    public record Link(String label, String path) {}

    public Site(RoutesConfig routes, Workspace workspace) {
        this.routes = routes;
        this.workspace = workspace;
    }

    public Workspace workspace() {
        return workspace;
    }

    /** The entry is marked on every page whose path begins with its own. */
    public void navigation(String label, String path) {
        navigation.add(new Link(label, path));
    }

    public void get(String path, Handler handler) {
        route(HandlerType.GET, path, handler);
    }

    public void post(String path, Handler handler) {
        route(HandlerType.POST, path, request -> {
            if (request.req().getContentLengthLong() > MOST_BODY_BYTES) {
                throw new ContentTooLargeResponse("A request's body may have up to 10 MB.");
            }
            handler.handle(request);
        });
    }

    /** Whatever the handler reads from the warehouse, it reads with {@link Courtesy}. */
    public void route(HandlerType method, String path, Handler handler) {
        routes.addHttpHandler(method, path, request -> {
            try {
                Courtesy.extend(() -> handler.handle(request));
            } catch (OutOfMemoryError | StackOverflowError tooMuch) {
                throw StarwrightException.data(
                        null, "The request is too large or too deeply nested to answer.", "Ask for less.");
            }
        });
        added.add(method.name() + " " + path);
    }

    /** Each route, as its method and its path. */
    public List<String> routes() {
        return List.copyOf(added);
    }

    /** Answers with a template inside the layout. */
    public void page(Context request, String title, String template, Map<String, ?> parameters) {
        Path folder = workspace.directory().getFileName();
        Content body = output -> templates.render(template, new HashMap<String, Object>(parameters), output);
        Map<String, Object> frame = new HashMap<>();
        frame.put("title", title);
        frame.put("project", folder == null ? "" : folder.toString());
        frame.put("navigation", navigation);
        frame.put("path", request.path());
        workspace.activities().running().ifPresent(activity -> frame.put("running", activity));
        frame.put("body", body);
        fragment(request, "layout/page.jte", frame);
    }

    /** Answers with a template alone, for htmx to put into a page. */
    public void fragment(Context request, String template, Map<String, ?> parameters) {
        StringOutput output = new StringOutput();
        templates.render(template, new HashMap<String, Object>(parameters), output);
        request.contentType("text/html; charset=utf-8").result(output.toString().getBytes(StandardCharsets.UTF_8));
    }

    /** Sends the browser to another page, after a form or an htmx request alike. */
    public void redirect(Context request, String path) {
        if (isHtmx(request)) {
            request.header("HX-Redirect", path);
        } else {
            request.redirect(path, HttpStatus.SEE_OTHER);
        }
    }

    /** Sends the browser to the page that follows an activity. */
    public void follow(Context request, Activity activity) {
        redirect(request, "/runs/activities/" + activity.id());
    }

    public static boolean isHtmx(Context request) {
        return request.header("HX-Request") != null;
    }

    static boolean isApi(Context request) {
        return request.path().startsWith("/api/") || request.path().equals("/api");
    }
}
