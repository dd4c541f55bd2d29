package org.starwright.semantic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.SqlParser;
import org.starwright.error.Hints;
import org.starwright.error.StarwrightException;
import org.starwright.model.Measure;
import org.starwright.report.Question;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Writes the one SELECT that answers a question. It joins only the links that the question names. */
public final class QuerySql {
    private static final Pattern DIRECTION = Pattern.compile("(.+?)[ :]+(asc|desc)", Pattern.CASE_INSENSITIVE);

    private final SemanticModel model;
    private final Vocabulary vocabulary;
    private final List<Selection> groups = new ArrayList<>();
    private final List<String> aggregated = new ArrayList<>();
    private final Map<String, Set<String>> linkedColumns = new HashMap<>();

    private QuerySql(SemanticModel model) {
        this.model = model;
        this.vocabulary = new Vocabulary(model);
    }

    public static String of(SemanticModel model, Question question, SqlParser parser) {
        QuerySql query = new QuerySql(model);
        Conditions conditions = new Conditions(query.vocabulary, parser);
        question.by().forEach(name -> query.groups.add(query.vocabulary.attribute(name, "--by")));
        return query.select(
                question.measures().isEmpty()
                        ? model.metrics().all().stream()
                                .filter(metric -> !metric.isHidden())
                                .toList()
                        : question.measures().stream()
                                .map(name -> query.vocabulary.measure(name, "--measure"))
                                .toList(),
                question.where().stream()
                        .map(condition -> conditions.onRows(condition, query::value))
                        .toList(),
                question.having().stream()
                        .map(condition -> conditions.onTotals(condition, query::total))
                        .toList(),
                question.order(),
                question.limit());
    }

    /** The one row of these measures over all rows. */
    public static String totals(SemanticModel model, List<Metric> metrics) {
        return new QuerySql(model).select(metrics, List.of(), List.of(), List.of(), null);
    }

    private String select(
            List<Metric> metrics, List<String> where, List<String> having, List<String> order, @Nullable Long limit) {
        List<String> results = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        List<String> sorting = new ArrayList<>(order.stream().map(this::sortKey).toList());
        for (int index = 0; index < groups.size(); index++) {
            results.add(Sql.as("t.group_" + index, groups.get(index).name()));
            columns.add(value(groups.get(index)) + " AS group_" + index);
            sorting.add(sortKey(index, ""));
        }
        for (int index = 0; index < groups.size(); index++) {
            Selection group = groups.get(index);
            if (group.ordinal() != null) {
                columns.add("min(%s) AS place_%s".formatted(value(group.link(), group.ordinal()), index));
            }
        }
        metrics.forEach(metric -> results.add(Sql.as(total(metric), metric.name())));
        List<String> lastDays = new ArrayList<>();
        for (int index = 0; index < aggregated.size(); index++) {
            columns.add(aggregate((Metric.Aggregated) model.metrics().get(aggregated.get(index)), lastDays)
                    + " AS measure_" + index);
        }
        String filter = clause("\n  WHERE ", where, " AND ")
                + clause(
                        "\n  GROUP BY ",
                        IntStream.rangeClosed(1, groups.size())
                                .mapToObj(Integer::toString)
                                .toList(),
                        ", ");
        return """
                WITH %stotals_by_group AS (
                  SELECT %s
                  FROM %s%s%s
                )
                SELECT %s
                FROM totals_by_group t%s%s%s""".formatted(
                        lastDays.isEmpty() ? "" : lastDays(lastDays, filter),
                        columns.isEmpty() ? "count(*)" : String.join(",\n    ", columns),
                        rows(),
                        lastDays.isEmpty()
                                ? ""
                                : "\n  JOIN last_days ON "
                                        + Sql.all(
                                                indexes(),
                                                index -> "%s IS NOT DISTINCT FROM \"group %s\""
                                                        .formatted(value(groups.get(index)), index)),
                        filter,
                        String.join(", ", results),
                        clause("\nWHERE ", having, " AND "),
                        clause("\nORDER BY ", sorting, ", "),
                        limit == null ? "" : "\nLIMIT " + limit);
    }

    private static String clause(String keyword, List<String> items, String separator) {
        return items.isEmpty() ? "" : keyword + String.join(separator, items);
    }

    private List<Integer> indexes() {
        return IntStream.range(0, groups.size()).boxed().toList();
    }

    /** For each group and balance, the last date that has data. */
    private String lastDays(List<String> lastDays, String filter) {
        Stream<String> keys = indexes().stream().map(index -> Sql.as(value(groups.get(index)), "group " + index));
        return """
                last_days AS (
                  SELECT %s
                  FROM %s%s
                ),\s""".formatted(
                        Stream.concat(keys, lastDays.stream()).collect(Collectors.joining(",\n    ")), rows(), filter);
    }

    private String aggregate(Metric.Aggregated metric, List<String> lastDays) {
        String input = metric.input(column -> value(null, column));
        List<String> conditions = new ArrayList<>(metric.condition().stream().toList());
        if (metric.isBalance()) {
            String day = model.day(column -> value(null, column));
            String last = Sql.name("last day " + lastDays.size());
            lastDays.add("max(%s) FILTER (WHERE %s IS NOT NULL%s) AS %s"
                    .formatted(day, input, clause(" AND ", conditions, " AND "), last));
            conditions.add(day + " = " + last);
        }
        String call = metric.aggregate() == Measure.Aggregate.COUNT_DISTINCT
                ? "count(DISTINCT " + input + ")"
                : metric.aggregate().name().toLowerCase(Locale.ROOT) + "(" + (metric.column() == null ? "*" : input)
                        + ")";
        return conditions.isEmpty() ? call : call + " FILTER (WHERE " + String.join(" AND ", conditions) + ")";
    }

    /** A link's columns get names that the model's cannot have, so that a measure's condition needs no qualifiers. */
    private String rows() {
        StringBuilder rows = new StringBuilder("main." + model.provider().table() + " f");
        for (Link link : model.links()) {
            Set<String> columns = linkedColumns.get(link.name());
            if (columns != null) {
                String key = link.name() + ":key";
                rows.append("\n  %s (SELECT %s, %s FROM main.%s%s) ON %s = %s"
                        .formatted(
                                link.complete() ? "JOIN" : "LEFT JOIN",
                                Sql.as(link.otherValue(Sql.name(link.other().name())), key),
                                Sql.list(columns, column -> Sql.as(Sql.name(column), link.name() + "." + column)),
                                link.dimension().provider().table(),
                                link.currentOnly() ? " WHERE is_current" : "",
                                link.ownValue(value(null, link.own())),
                                Sql.name(key)));
            }
        }
        return rows.toString();
    }

    private String value(Selection selection) {
        return value(selection.link(), selection.column());
    }

    private String value(@Nullable Link link, Column column) {
        if (link == null) {
            return Sql.qualified("f", column.name());
        }
        linkedColumns
                .computeIfAbsent(link.name(), name -> new LinkedHashSet<>())
                .add(column.name());
        return Sql.name(link.name() + "." + column.name());
    }

    private String total(Metric metric) {
        if (metric instanceof Metric.Calculated calculated) {
            return calculated.formula().sql(name -> total(model.metrics().get(name)));
        }
        if (!aggregated.contains(metric.name())) {
            aggregated.add(metric.name());
        }
        return "t.measure_" + aggregated.indexOf(metric.name());
    }

    private String sortKey(String typed) {
        Matcher directed = DIRECTION.matcher(typed);
        boolean hasDirection =
                directed.matches() && vocabulary.findMeasure(typed).isEmpty();
        String name = hasDirection ? directed.group(1) : typed;
        String direction = hasDirection ? " " + directed.group(2).toUpperCase(Locale.ROOT) : "";
        Optional<Metric> metric = vocabulary.findMeasure(name);
        if (metric.isPresent()) {
            return total(metric.get()) + direction + " NULLS LAST";
        }
        Optional<String> wanted = vocabulary.findAttribute(name).map(this::value);
        return indexes().stream()
                .filter(index -> wanted.equals(Optional.of(value(groups.get(index)))))
                .findFirst()
                .map(index -> sortKey(index, direction))
                .orElseThrow(() -> StarwrightException.model(
                        null,
                        "--order: '%s' is neither a measure nor one of --by.".formatted(name),
                        Hints.nearest(
                                name,
                                Stream.concat(
                                                groups.stream().map(Selection::name),
                                                model.metrics().all().stream().map(Metric::name))
                                        .toList())));
    }

    private String sortKey(int group, String direction) {
        String byValue = "t.group_" + group + direction + " NULLS LAST";
        return groups.get(group).ordinal() == null
                ? byValue
                : "t.group_%1$s IS NULL, t.place_%1$s%2$s NULLS LAST, %3$s".formatted(group, direction, byValue);
    }
}
