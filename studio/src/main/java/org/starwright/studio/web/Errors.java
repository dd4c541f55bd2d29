package org.starwright.studio.web;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.Map;

/** Answers every failure: a browser with a page, and anything else with JSON. */
public final class Errors {
    private static final boolean TRACE = System.getenv("STARWRIGHT_TRACE") != null;

    private final Site site;

    public Errors(Site site) {
        this.site = site;
    }

    public void addTo(JavalinConfig config) {
        config.jetty.modifyServer(server -> server.setErrorHandler(new JettyErrors()));
        config.routes.exception(Exception.class, this::answer);
        config.routes.exception(HttpResponseException.class, this::answer);
    }

    private void answer(Exception failure, Context request) {
        if (TRACE) {
            failure.printStackTrace();
        }
        Problem problem = Problem.of(failure);
        request.status(problem.status());
        if (problem.isBusy()) {
            request.header("Retry-After", "2");
        }
        Map<String, Object> parameters = Map.of("problem", problem);
        if (Site.isHtmx(request)) {
            site.fragment(request, "part/problem.jte", parameters);
        } else if (Site.isApi(request)
                || !String.valueOf(request.header("Accept")).contains("text/html")) {
            Answers.send(request, problem.json());
        } else if (problem.status() == HttpStatus.UNAUTHORIZED.getCode()
                || problem.status() == HttpStatus.FORBIDDEN.getCode()) {
            site.fragment(request, "layout/refusal.jte", parameters);
        } else {
            site.page(
                    request,
                    problem.isBusy() ? "A run is under way" : "Problem",
                    "layout/problem.jte",
                    Map.of(
                            "problem",
                            problem,
                            "retries",
                            problem.isBusy() && request.method().name().equals("GET")));
        }
    }
}
