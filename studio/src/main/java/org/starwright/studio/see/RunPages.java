package org.starwright.studio.see;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.Map;
import org.starwright.api.Activities;
import org.starwright.api.Activity;
import org.starwright.load.RunOptions;
import org.starwright.studio.web.Site;

/** Starts and follows runs. */
public final class RunPages {
    private final Site site;
    private final Activities activities;

    public RunPages(Site site) {
        this.site = site;
        this.activities = site.workspace().activities();
    }

    public void register() {
        site.navigation("Runs", "/runs");
        site.get("/", request -> site.page(request, "Studio", "see/home.jte", Map.of()));
        site.post("/runs", request -> site.follow(request, activities.run(RunOptions.DEFAULT)));
        site.get("/runs/activities/{id}", this::activity);
        site.post("/runs/activities/{id}/cancel", request -> {
            find(request).cancel();
            site.follow(request, find(request));
        });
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
        return activities.all().stream()
                .filter(activity -> request.pathParam("id").equals(String.valueOf(activity.id())))
                .findFirst()
                .orElseThrow(() -> new NotFoundResponse("This studio has started no such run."));
    }
}
