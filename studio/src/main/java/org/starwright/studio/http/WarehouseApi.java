package org.starwright.studio.http;

import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.starwright.api.Explorer;
import org.starwright.engine.Row;
import org.starwright.error.MissingException;
import org.starwright.model.ObjectKind;
import org.starwright.report.Grid;
import org.starwright.report.ModelTerms;
import org.starwright.report.Outline;
import org.starwright.report.QueryLimits;
import org.starwright.report.Question;
import org.starwright.report.RowPage;
import org.starwright.studio.web.Answers;
import org.starwright.studio.web.Parameters;
import org.starwright.studio.web.Site;

/** Dimensions' members, and questions to models. */
final class WarehouseApi {
    private final Supplier<Explorer> explorers;

    WarehouseApi(Supplier<Explorer> explorers) {
        this.explorers = explorers;
    }

    void addTo(Site site) {
        site.get("/api/dimensions", this::dimensions);
        site.get("/api/dimensions/{name}/members", this::members);
        site.get("/api/dimensions/{name}/members/{key}", this::member);
        site.get("/api/models", request -> Answers.send(request, explorers.get().models()));
        site.get("/api/models/{name}", this::terms);
        site.post("/api/models/{name}/query", this::query);
    }

    private void dimensions(Context request) {
        Answers.send(
                request,
                explorers.get().outline().ofKind(ObjectKind.DIMENSION).stream()
                        .filter(Outline.Entry::hasStoredRows)
                        .map(entry -> Answers.object("name", entry.name(), "key", entry.key()))
                        .toList());
    }

    private void members(Context request) {
        Paging paging = Paging.of(request);
        Answers.send(request, paging.answer(members(request, request.queryParams("key"), paging)));
    }

    private void member(Context request) {
        String key = request.pathParam("key");
        List<Map<String, @Nullable Object>> found =
                members(request, List.of(key), new Paging(0, 1)).grid().named();
        if (found.isEmpty()) {
            throw new MissingException(
                    "%s has no member '%s' at that time.".formatted(request.pathParam("name"), key), null);
        }
        Answers.send(request, found.get(0));
    }

    private RowPage members(Context request, List<String> key, Paging paging) {
        Explorer explorer = explorers.get();
        String time = Parameters.optional(request, "as_of");
        return explorer.members(
                request.pathParam("name"),
                time == null
                        ? null
                        : Parameters.time("as_of", time, explorer.model().timezone()),
                key,
                paging.offset(),
                paging.limit());
    }

    private void terms(Context request) {
        ModelTerms terms = explorers.get().terms(request.pathParam("name"));
        Answers.send(
                request,
                Answers.object("name", terms.name(), "attributes", terms.attributes(), "measures", terms.measures()));
    }

    private void query(Context request) {
        Body body = Body.of(request, "by", "measures", "where", "having", "order", "limit");
        int most = QueryLimits.DEFAULT.rows();
        int limit = (int) body.number("limit", most, 0, most);
        // One row more than the limit tells whether any were left out.
        Question question = new Question(
                request.pathParam("name"),
                body.texts("by"),
                body.texts("measures"),
                body.texts("where"),
                body.texts("having"),
                body.texts("order"),
                limit + 1L);
        Grid grid = explorers.get().query(question, QueryLimits.DEFAULT.rows(limit));
        Answers.send(
                request,
                Answers.object(
                        "columns",
                                grid.columns().stream()
                                        .map(column -> Answers.object("name", column.name(), "type", column.type()))
                                        .toList(),
                        "rows", grid.rows().stream().map(Row::values).toList(),
                        "truncated", grid.truncated()));
    }
}
