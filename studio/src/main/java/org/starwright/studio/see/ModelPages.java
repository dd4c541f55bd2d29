package org.starwright.studio.see;

import io.javalin.http.Context;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.starwright.api.BusyException;
import org.starwright.api.Explorer;
import org.starwright.error.MissingException;
import org.starwright.error.StarwrightException;
import org.starwright.model.ObjectKind;
import org.starwright.report.Outline;
import org.starwright.studio.web.Parameters;
import org.starwright.studio.web.Problem;
import org.starwright.studio.web.Site;
import org.starwright.studio.web.Workspace;

/** Shows the project's objects and how they hang together. */
public final class ModelPages {
    private final Site site;
    private final Workspace workspace;

    public ModelPages(Site site) {
        this.site = site;
        this.workspace = site.workspace();
    }

    public void register() {
        site.navigation("Flow", "/");
        site.navigation("Stars", "/stars");
        site.get("/", this::flow);
        site.get("/stars", this::stars);
        site.get("/objects/{name}", this::object);
        site.get("/objects/{name}/lineage", this::lineage);
        site.get("/objects/{name}/member", this::member);
    }

    /** The first page, which shows even while a run has the warehouse or the model is wrong. */
    private void flow(Context request) {
        if (!workspace.hasModel()) {
            site.page(
                    request,
                    "Welcome",
                    "see/welcome.jte",
                    Map.of("folder", workspace.directory().toString()));
            return;
        }
        String through = Parameters.optional(request, "through");
        Outline outline;
        boolean busy = false;
        try {
            Explorer explorer = workspace.explorer();
            try {
                outline = explorer.outline();
            } catch (BusyException running) {
                outline = explorer.lastOutline().orElseThrow(() -> running);
                busy = true;
            }
        } catch (StarwrightException wrong) {
            site.page(request, "Problem", "layout/problem.jte", Map.of("problem", Problem.of(wrong), "retries", false));
            return;
        }
        site.page(
                request,
                "Flow",
                "see/flow.jte",
                Map.of(
                        "outline",
                        outline,
                        "diagram",
                        through == null
                                ? Drawings.flow(outline)
                                : Drawings.flowThrough(outline, outline.object(through)),
                        "through",
                        through == null ? "" : through,
                        "busy",
                        busy));
    }

    private void stars(Context request) {
        Outline outline = workspace.explorer().outline();
        List<Outline.Entry> facts = outline.ofKind(ObjectKind.FACT).stream()
                .sorted(Comparator.comparing(Outline.Entry::name))
                .toList();
        Map<String, Object> parameters = new HashMap<>(Map.of("facts", facts));
        Optional.ofNullable(request.queryParam("fact"))
                .map(outline::object)
                .or(() -> facts.stream().findFirst())
                .ifPresent(fact -> parameters.putAll(Map.of("fact", fact, "diagram", Drawings.star(outline, fact))));
        site.page(request, "Stars", "see/stars.jte", parameters);
    }

    private void object(Context request) {
        Outline outline = workspace.explorer().outline();
        Outline.Entry entry = outline.object(request.pathParam("name"));
        if (Site.isHtmx(request)) {
            // The columns of an object that is not loaded as it is defined come from its source's header.
            site.fragment(
                    request,
                    "see/columns.jte",
                    Map.of("description", workspace.project().describe(entry.name())));
        } else {
            site.page(
                    request,
                    entry.name(),
                    "see/object.jte",
                    Map.of("entry", entry, "diagram", Drawings.surroundings(outline, entry)));
        }
    }

    private void lineage(Context request) {
        Outline outline = workspace.explorer().outline();
        Outline.Entry entry = outline.object(request.pathParam("name"));
        String column = Parameters.required(request, "column");
        site.page(
                request,
                entry.name() + "." + column,
                "see/lineage.jte",
                Map.of(
                        "entry",
                        entry,
                        "column",
                        column,
                        "diagram",
                        Drawings.lineage(outline, Outline.Place.of(entry.name(), column))));
    }

    private void member(Context request) {
        Explorer explorer = workspace.explorer();
        Outline.Entry entry = explorer.outline().object(request.pathParam("name"));
        List<String> key = request.queryParams("key");
        Map<String, Object> parameters = new HashMap<>(Map.of("entry", entry, "key", key));
        try {
            if (!key.isEmpty()) {
                parameters.put("timeline", explorer.timeline(entry.name(), key));
            }
        } catch (MissingException absent) {
            parameters.put("problem", Problem.of(absent));
        }
        site.page(request, entry.name(), "see/member.jte", parameters);
    }
}
