package org.starwright.studio.see;

import io.javalin.http.Context;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.starwright.api.Explorer;
import org.starwright.api.Stage;
import org.starwright.report.Outline;
import org.starwright.studio.web.Links;
import org.starwright.studio.web.Parameters;
import org.starwright.studio.web.Site;

/** Shows an object's rows at each stage, and their profiles. */
public final class RowPages {
    private final Site site;

    public RowPages(Site site) {
        this.site = site;
    }

    public void register() {
        for (Stage stage : Stage.values()) {
            String path = "/objects/{name}/" + stage.name().toLowerCase(Locale.ROOT);
            site.get(path, request -> show(request, stage, false));
            site.get(path + "/profile", request -> show(request, stage, true));
        }
        site.get("/objects/{name}/row", this::linkedRow);
    }

    /** Reading a source may take a while. So the page comes first, then what the head of the source gives, and then the whole. */
    private void show(Context request, Stage stage, boolean isProfile) {
        Explorer explorer = site.workspace().explorer();
        // A part of a page follows the page, which has just looked at the warehouse.
        Outline outline =
                explorer.lastOutline().filter(last -> Site.isHtmx(request)).orElseGet(explorer::outline);
        Outline.Entry entry = outline.object(request.pathParam("name"));
        Browsing browsing = Browsing.of(request);
        boolean exact = Parameters.optional(request, "exact") != null;
        boolean hasty = !exact && Parameters.optional(request, "whole") == null;
        Map<String, Object> parameters = new HashMap<>(Map.of(
                "entry",
                entry,
                "stage",
                stage.name().toLowerCase(Locale.ROOT),
                "browsing",
                browsing,
                "isProfile",
                isProfile));
        if (!Site.isHtmx(request) && (stage != Stage.STORED || exact)) {
            parameters.put("later", Links.to(browsing.toPage(browsing.page()), "exact", exact ? "1" : null));
        } else if (isProfile) {
            parameters.put("profile", explorer.profile(entry.name(), stage, browsing.filters(), exact, hasty));
        } else {
            parameters.put("page", explorer.rows(entry.name(), stage, browsing.request(), hasty));
            parameters.put("links", stage == Stage.STORED ? CellLinks.ofStored(entry) : CellLinks.NONE);
        }
        if (Site.isHtmx(request)) {
            site.fragment(request, "see/stage.jte", parameters);
        } else {
            site.page(request, entry.name(), "see/rows.jte", parameters);
        }
    }

    /** Finds the row that a fact's key points to. */
    private void linkedRow(Context request) {
        Explorer explorer = site.workspace().explorer();
        String name = explorer.outline().object(request.pathParam("name")).name();
        site.redirect(
                request,
                Links.to(
                        Links.object(name) + "/stored",
                        Browsing.FILTER + explorer.linkedColumn(name),
                        Parameters.required(request, "id")));
    }
}
