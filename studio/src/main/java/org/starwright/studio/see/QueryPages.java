package org.starwright.studio.see;

import io.javalin.http.Context;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.starwright.api.Explorer;
import org.starwright.engine.Row;
import org.starwright.error.StarwrightException;
import org.starwright.model.ObjectKind;
import org.starwright.report.Grid;
import org.starwright.report.ObjectDescription;
import org.starwright.report.Outline;
import org.starwright.report.Pivot;
import org.starwright.report.QueryLimits;
import org.starwright.report.Question;
import org.starwright.sql.Sql;
import org.starwright.studio.web.Answers;
import org.starwright.studio.web.Parameters;
import org.starwright.studio.web.Problem;
import org.starwright.studio.web.Site;

/** The pivot table and the SQL page. */
public final class QueryPages {
    private static final int SHOWN_ROWS = 1000;

    private final Site site;

    public QueryPages(Site site) {
        this.site = site;
    }

    public void register() {
        site.navigation("Pivot", "/pivot");
        site.navigation("SQL", "/sql");
        site.get("/pivot", this::pivot);
        site.get("/sql", this::sqlForm);
        site.post("/sql", this::sqlAnswer);
    }

    private void pivot(Context request) {
        Explorer explorer = site.workspace().explorer();
        if (explorer.models().isEmpty()) {
            site.page(request, "Pivot", "see/no_models.jte", Map.of());
            return;
        }
        Question question = new Question(
                Objects.requireNonNullElse(
                        Parameters.optional(request, "model"), explorer.models().get(0)),
                Parameters.all(request, "by"),
                Parameters.all(request, "measure"),
                Parameters.all(request, "where"),
                List.of(),
                List.of(),
                null);
        String across = Parameters.optional(request, "across");
        boolean totals = Parameters.optional(request, "totals") != null;
        if (Site.isHtmx(request)) {
            Pivot pivot = explorer.pivot(question, across, totals, QueryLimits.DEFAULT);
            site.fragment(request, "see/pivot_table.jte", Map.of("pivot", pivot, "chart", chart(pivot)));
            return;
        }
        Map<String, Object> parameters = new HashMap<>(Map.of(
                "models",
                explorer.models(),
                "question",
                question,
                "across",
                across == null ? "" : across,
                "totals",
                totals));
        try {
            parameters.put("terms", explorer.terms(question.model()));
        } catch (StarwrightException unusable) {
            parameters.put("problem", Problem.of(unusable));
        }
        site.page(request, "Pivot", "see/pivot.jte", parameters);
    }

    private static String chart(Pivot pivot) {
        return Answers.text(Map.of(
                "across", pivot.across(),
                "labels",
                        pivot.lines().stream()
                                .map(line -> String.join(" · ", line.labels()))
                                .toList(),
                "cells",
                        pivot.lines().stream()
                                .map(line ->
                                        line.cells().stream().map(Row::values).toList())
                                .toList()));
    }

    private void sqlForm(Context request) {
        Outline outline = site.workspace().explorer().outline();
        List<ObjectDescription> tables = outline.objects().stream()
                .filter(Outline.Entry::hasStoredRows)
                .map(Outline.Entry::description)
                .sorted(Comparator.comparing(table -> String.valueOf(table.table())))
                .toList();
        String first = Stream.concat(
                        outline.ofKind(ObjectKind.FACT).stream()
                                .map(Outline.Entry::description)
                                .filter(tables::contains),
                        tables.stream())
                .findFirst()
                .map(table -> Sql.name(String.valueOf(table.table())))
                .orElse("range(3)");
        site.page(request, "SQL", "see/sql.jte", Map.of("tables", tables, "first", first));
    }

    private void sqlAnswer(Context request) {
        String query = Objects.requireNonNullElse(request.formParam("query"), "");
        Grid grid = site.workspace().explorer().sql(query, QueryLimits.DEFAULT.rows(SHOWN_ROWS));
        site.fragment(request, "see/sql_answer.jte", Map.of("grid", grid));
    }
}
