package org.starwright.studio.http;

import io.javalin.http.BadRequestResponse;
import io.javalin.http.ContentTooLargeResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.starwright.engine.Row;
import org.starwright.explore.HeldDictionary;
import org.starwright.report.Grid;
import org.starwright.studio.web.Answers;
import org.starwright.studio.web.Problem;
import org.starwright.studio.web.Site;
import org.starwright.studio.web.Workspace;

/** The stored dictionaries, as last committed. */
final class DictionaryApi {
    private static final int MOST_VALUES = 100_000;

    private final Workspace workspace;

    DictionaryApi(Workspace workspace) {
        this.workspace = workspace;
    }

    void addTo(Site site) {
        site.get("/api/dictionaries/{name}/translate", this::translateOne);
        site.post("/api/dictionaries/{name}/translate", this::translateMany);
        site.get("/api/dictionaries", this::list);
        site.get(
                "/api/dictionaries/{name}",
                request -> Answers.send(
                        request, Paging.of(request).slice(named(request).entries())));
        site.get(
                "/api/dictionaries/{name}/translations",
                request -> Answers.send(
                        request,
                        Paging.of(request)
                                .slice(named(request).translations().orElse(new Grid(List.of(), List.of(), false)))));
    }

    private HeldDictionary named(Context request) {
        return HttpApi.ofModel(workspace, () -> workspace.dictionaries().named(request.pathParam("name")));
    }

    private void list(Context request) {
        Answers.send(
                request,
                HttpApi.ofModel(workspace, workspace.dictionaries()::all).stream()
                        .map(dictionary -> Answers.object(
                                "name", dictionary.name(),
                                "columns", dictionary.entries().names(),
                                "entries", dictionary.entries().rows().size()))
                        .toList());
    }

    private void translateOne(Context request) {
        HeldDictionary dictionary = named(request);
        String value = request.queryParam("value");
        if (value == null) {
            throw new BadRequestResponse("The parameter 'value' is missing.");
        }
        Optional<Row> entry = dictionary
                .translate(List.of(value), request.queryParam("system"))
                .get(0);
        if (entry.isPresent()) {
            Answers.send(request, dictionary.entries().named(entry.get()));
        } else {
            // It is an everyday answer, and so not worth an exception.
            String message = "The dictionary " + dictionary.name() + " has no entry for '" + value + "'.";
            Answers.send(
                    request.status(HttpStatus.NOT_FOUND),
                    Problem.of(HttpStatus.NOT_FOUND.getCode(), message).json());
        }
    }

    private void translateMany(Context request) {
        HeldDictionary dictionary = named(request);
        Body body = Body.of(request, "values", "system");
        if (!body.has("values")) {
            throw new BadRequestResponse("The body lacks 'values'.");
        }
        List<String> values = body.texts("values");
        if (values.size() > MOST_VALUES) {
            throw new ContentTooLargeResponse("A batch takes up to 100,000 values. Send several.");
        }
        List<Optional<Row>> entries = dictionary.translate(values, body.text("system"));
        Answers.send(
                request,
                IntStream.range(0, values.size())
                        .mapToObj(index -> Answers.object(
                                "value", values.get(index),
                                "entry",
                                        entries.get(index)
                                                .map(dictionary.entries()::named)
                                                .orElse(null)))
                        .toList());
    }
}
