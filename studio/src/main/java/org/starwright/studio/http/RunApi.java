package org.starwright.studio.http;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Activities;
import org.starwright.api.Activity;
import org.starwright.api.Explorer;
import org.starwright.api.Stage;
import org.starwright.error.StarwrightException;
import org.starwright.load.RunOptions;
import org.starwright.report.PastRun;
import org.starwright.report.RowRequest;
import org.starwright.report.RunReport;
import org.starwright.studio.web.Answers;
import org.starwright.studio.web.Parameters;
import org.starwright.studio.web.Problem;
import org.starwright.studio.web.Site;

/** Starts runs, follows them, and lists past ones. */
final class RunApi {
    private final Supplier<Explorer> explorers;
    private final Activities activities;

    RunApi(Supplier<Explorer> explorers, Activities activities) {
        this.explorers = explorers;
        this.activities = activities;
    }

    void addTo(Site site) {
        site.get("/api/status", this::status);
        site.get("/api/runs", this::history);
        site.post("/api/runs", this::start);
        site.get("/api/runs/{run}", this::past);
        site.get("/api/activities/{id}", request -> Answers.send(request, json(find(request))));
        site.post("/api/activities/{id}/cancel", request -> {
            find(request).cancel();
            Answers.send(request.status(HttpStatus.ACCEPTED), json(find(request)));
        });
    }

    private Activity find(Context request) {
        return activities.get(Parameters.pathNumber(request, "id"));
    }

    private void status(Context request) {
        Optional<Activity> running = activities.running();
        Answers.send(
                request,
                Answers.object(
                        "busy",
                        running.isPresent() || explorers.get().isBusy(),
                        "activity",
                        running.map(RunApi::json).orElse(null)));
    }

    private void history(Context request) {
        Paging paging = Paging.of(request);
        RowRequest wanted = new RowRequest(Map.of(), null, false, paging.offset(), paging.limit());
        Answers.send(request, paging.answer(explorers.get().rows("audit.runs", Stage.STORED, wanted)));
    }

    private void past(Context request) {
        PastRun run = explorers.get().pastRun(Parameters.pathNumber(request, "run"));
        Map<String, @Nullable Object> answer = new LinkedHashMap<>(run.summary());
        answer.put("objects", run.objects().named());
        Answers.send(request, answer);
    }

    private void start(Context request) {
        Body body = Body.of(request, "action", "job", "objects", "as_of", "prune", "rebuild", "allow_deletes");
        ZoneId zone = explorers.get().model().timezone();
        String asOf = body.text("as_of");
        RunOptions options = new RunOptions(
                body.texts("objects"),
                asOf == null ? null : Parameters.time("as_of", asOf, zone),
                body.flag("prune"),
                body.texts("rebuild"),
                body.flag("allow_deletes"));
        String action = Objects.requireNonNullElse(body.text("action"), body.has("job") ? "job" : "run");
        Activity activity = activities.start(action, body.text("job"), options);
        Answers.send(
                request.status(HttpStatus.ACCEPTED).header("Location", "/api/activities/" + activity.id()),
                json(activity));
    }

    private static Map<String, @Nullable Object> json(Activity activity) {
        // The state is read first, so that an ended one comes with all its results.
        Activity.State state = activity.state();
        Activity.Step step = activity.step();
        StarwrightException failure = activity.failure();
        return Answers.object(
                "id", activity.id(),
                "title", activity.title(),
                "state", state.name().toLowerCase(Locale.ROOT),
                "step",
                        step == null || state != Activity.State.RUNNING
                                ? null
                                : Answers.object(
                                        "object",
                                        step.object(),
                                        "action",
                                        step.action(),
                                        "done",
                                        step.done(),
                                        "total",
                                        step.total()),
                "messages", activity.messages(),
                "reports", activity.reports().stream().map(RunApi::json).toList(),
                "failure", failure == null ? null : Problem.of(failure).json());
    }

    private static Map<String, @Nullable Object> json(RunReport report) {
        return Answers.object(
                "run", report.run(),
                "as_of", report.asOf(),
                "seconds", report.elapsed().toMillis() / 1000.0,
                "objects",
                        report.objects().stream()
                                .map(object -> Answers.object(
                                        "object", object.name(),
                                        "read", object.rows().read(),
                                        "inserted", object.inserted(),
                                        "updated", object.updated(),
                                        "deleted", object.deleted(),
                                        "rejected", object.rows().rejected()))
                                .toList(),
                "structures", report.structures(),
                "warnings", report.warnings());
    }
}
