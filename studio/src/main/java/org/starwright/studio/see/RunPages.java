package org.starwright.studio.see;

import io.javalin.http.Context;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.starwright.api.Activities;
import org.starwright.api.Activity;
import org.starwright.api.BusyException;
import org.starwright.api.Explorer;
import org.starwright.api.Stage;
import org.starwright.load.RunOptions;
import org.starwright.report.PastRun;
import org.starwright.report.RowPage;
import org.starwright.sql.Values;
import org.starwright.studio.web.Links;
import org.starwright.studio.web.Parameters;
import org.starwright.studio.web.Problem;
import org.starwright.studio.web.Site;
import org.starwright.studio.web.Workspace;

/** Starts and follows runs, and shows past ones. */
public final class RunPages {
    private final Site site;
    private final Workspace workspace;
    private final Activities activities;

    public RunPages(Site site) {
        this.site = site;
        this.workspace = site.workspace();
        this.activities = workspace.activities();
    }

    public void register() {
        site.navigation("Runs", "/runs");
        site.get("/runs", this::history);
        site.post("/runs", this::start);
        site.get(
                "/runs/rejects",
                request -> audit(
                        request,
                        "Rejects",
                        "audit.rejects",
                        (column, row) -> column.equals("run")
                                ? "/runs/past/" + row.get("run")
                                : column.equals("object") ? Links.object(Values.text(row.get("object"))) : null));
        site.get(
                "/runs/unmatched",
                request -> audit(
                        request,
                        "Unmatched values",
                        "audit.unmatched",
                        (column, row) -> column.equals("dictionary")
                                ? Links.to("/tasks/unmatched", "dictionary", row.get("dictionary"))
                                : null));
        site.get("/runs/past/{run}", this::past);
        site.get("/runs/activities/{id}", this::activity);
        site.post("/runs/activities/{id}/cancel", request -> {
            find(request).cancel();
            site.follow(request, find(request));
        });
    }

    private void start(Context request) {
        String job = request.formParam("job");
        String asOf = Objects.requireNonNullElse(request.formParam("as_of"), "");
        RunOptions options = new RunOptions(
                names(request, "objects"),
                asOf.isBlank()
                        ? null
                        : Parameters.time(
                                "As of", asOf, workspace.explorer().model().timezone()),
                request.formParam("prune") != null,
                names(request, "rebuild"),
                request.formParam("allow_deletes") != null);
        site.follow(
                request,
                activities.start(job == null ? String.valueOf(request.formParam("action")) : "job", job, options));
    }

    private static List<String> names(Context request, String field) {
        return request.formParams(field).stream()
                .flatMap(Pattern.compile("[,\\s]+")::splitAsStream)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private void history(Context request) {
        Explorer explorer = workspace.explorer();
        Browsing browsing = Browsing.of(request);
        Map<String, Object> parameters = new HashMap<>(Map.of(
                "jobs", List.copyOf(explorer.model().operations().jobs().keySet()),
                "activities", activities.all(),
                "browsing", browsing));
        try {
            parameters.put("runs", explorer.rows("audit.runs", Stage.STORED, browsing.request()));
        } catch (BusyException unavailable) {
            parameters.put("problem", Problem.of(unavailable));
        }
        site.page(request, "Runs", "see/runs.jte", parameters);
    }

    private void audit(Context request, String title, String table, CellLinks links) {
        Browsing browsing = Browsing.of(request);
        RowPage page = workspace.explorer().rows(table, Stage.STORED, browsing.request());
        site.page(
                request,
                title,
                "see/audit.jte",
                Map.of("title", title, "page", page, "browsing", browsing, "links", links));
    }

    private void past(Context request) {
        PastRun run = workspace.explorer().pastRun(Parameters.pathNumber(request, "run"));
        site.page(request, "Run " + run.summary().get("run"), "see/past.jte", Map.of("run", run));
    }

    private void activity(Context request) {
        Activity activity = find(request);
        if (Site.isHtmx(request)) {
            site.fragment(request, "part/activity.jte", Map.of("activity", activity));
        } else {
            site.page(request, activity.title(), "see/activity.jte", Map.of("activity", activity));
        }
    }

    private Activity find(Context request) {
        return activities.get(Parameters.pathNumber(request, "id"));
    }
}
