package org.starwright.studio.task;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.starwright.api.Activities;
import org.starwright.api.Activity;
import org.starwright.api.BusyException;
import org.starwright.api.Stage;
import org.starwright.explore.GridSink;
import org.starwright.load.RunOptions;
import org.starwright.studio.web.Links;
import org.starwright.studio.web.Site;

/** The page after a task: it deploys, runs and previews what was made. */
final class ReceiptPages {
    private static final int PREVIEWED_ROWS = 20;

    private final Site site;
    private final Recent<Receipt> receipts;
    private final Supplier<Workbench> bench;

    ReceiptPages(Site site, Recent<Receipt> receipts, Supplier<Workbench> bench) {
        this.site = site;
        this.receipts = receipts;
        this.bench = bench;
    }

    void register() {
        site.get(
                "/tasks/done/{id}",
                request -> site.page(
                        request,
                        find(request).summary(),
                        "task/done.jte",
                        Map.of(
                                "receipt",
                                find(request),
                                "address",
                                address(request),
                                "busy",
                                request.queryParam("busy") != null)));
        site.post("/tasks/done/{id}", this::start);
        site.get("/tasks/done/{id}/result", this::result);
    }

    private Receipt find(Context request) {
        return receipts.find(request.pathParam("id"))
                .orElseThrow(() -> new NotFoundResponse("The studio no longer remembers this task."));
    }

    private static String address(Context request) {
        return "/tasks/done/" + request.pathParam("id");
    }

    private void start(Context request) {
        Receipt receipt = find(request);
        boolean started = true;
        if ("deploy".equals(request.formParam("do"))) {
            receipt.activity = site.workspace().activities().deploy(options(receipt));
        } else {
            started = tryRun(receipt);
        }
        site.redirect(request, Links.to(address(request), "busy", started ? null : "true"));
    }

    /** False if another run is under way. */
    boolean tryRun(Receipt receipt) {
        Activities activities = site.workspace().activities();
        Activity.Work work = receipt.proposal.work;
        try {
            receipt.activity = work == null
                    ? activities.run(options(receipt))
                    : activities.start(receipt.isChange() ? "The job" : "Publishing", work);
            return true;
        } catch (BusyException running) {
            return false;
        }
    }

    private static RunOptions options(Receipt receipt) {
        return RunOptions.DEFAULT.only(receipt.proposal.objects.toArray(String[]::new));
    }

    /** The object's fields, and its rows after a run or on request. While a run goes on, the page asks again. */
    private void result(Context request) {
        Receipt receipt = find(request);
        Activity activity = receipt.activity;
        Map<String, Object> parameters = new HashMap<>(Map.of("object", receipt.shown(), "address", address(request)));
        if (activity == null || !activity.isRunning()) {
            Workbench now = bench.get();
            parameters.put(
                    "fields",
                    now.fields(receipt.shown()).stream()
                            .filter(field -> !field.type().isEmpty())
                            .toList());
            boolean loaded = activity != null
                    && activity.state() == Activity.State.SUCCEEDED
                    && !activity.title().equals("Deploy");
            if (loaded || request.queryParam("preview") != null) {
                List<String> warnings = new ArrayList<>();
                parameters.put(
                        "rows",
                        GridSink.collect(
                                PREVIEWED_ROWS,
                                sink -> warnings.addAll(now.project()
                                        .preview(receipt.shown(), loaded ? null : Stage.VALID, PREVIEWED_ROWS, sink))));
                parameters.put("warnings", warnings);
            }
        }
        site.fragment(request, "task/result.jte", parameters);
    }
}
