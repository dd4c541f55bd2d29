package org.starwright.explore;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.error.MissingException;
import org.starwright.error.StarwrightException;
import org.starwright.model.Dimension;
import org.starwright.model.Measure;
import org.starwright.model.Model;
import org.starwright.model.ModelObject;
import org.starwright.report.Grid;
import org.starwright.report.RowPage;
import org.starwright.report.RowRequest;
import org.starwright.report.Timeline;
import org.starwright.semantic.Metric;
import org.starwright.semantic.Resolver;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.States;
import org.starwright.state.StoredLink;

/** Reads one dimension's members. */
public final class Members {
    private static final int MOST_VERSIONS = 1000;
    private static final Set<String> BOOKKEEPING = Set.of("valid_from", "valid_to", "is_current", "version");

    private final Model model;
    private final Engine engine;
    private final States states;
    private final ObjectState state;
    private final String surrogate;
    private final boolean ignoresCase;
    private final boolean hasVersions;

    public Members(Model model, Engine engine, String name) {
        if (!(model.find(name).orElse(null) instanceof Dimension dimension)) {
            throw MissingException.of(
                    "dimension",
                    name,
                    model.objects().stream()
                            .filter(Dimension.class::isInstance)
                            .map(ModelObject::name)
                            .toList());
        }
        this.model = model;
        this.engine = engine;
        this.states = States.of(engine);
        this.state = StoredTables.stored(states, dimension.name());
        this.surrogate = state.identity.get(0);
        this.ignoresCase = dimension.ignoreCase();
        this.hasVersions =
                state.column("valid_from").filter(column -> !column.holdsData()).isPresent();
    }

    /**
     * The version of each member that held at a time, in the order of their keys.
     *
     * @param time null for the current ones
     * @param key one member's key; empty for all members
     */
    public RowPage asOf(@Nullable LocalDateTime time, List<String> key, long offset, int limit) {
        String holding = !hasVersions
                ? "true"
                : time == null ? "is_current" : "valid_from <= %1$s AND %1$s < valid_to".formatted(Sql.literal(time));
        String rows = "(SELECT * FROM %s WHERE %s <> 0 AND %s AND %s)"
                .formatted(state.tableName(), Sql.name(surrogate), holding, key.isEmpty() ? "true" : having(key));
        return new RowBrowser(engine, rows, state.key.stream().map(Sql::name).toList())
                .page(new RowRequest(Map.of(), null, false, offset, limit));
    }

    private String having(List<String> key) {
        if (key.size() != state.key.size()) {
            throw StarwrightException.model(
                    null,
                    "The key of %s has the columns %s.".formatted(state.name, String.join(", ", state.key)),
                    "Give one value for each, in that order.");
        }
        return Sql.all(IntStream.range(0, key.size()).boxed().toList(), index -> {
            Column column = state.column(state.key.get(index)).orElseThrow().column();
            return ignoresCase
                            && column.type().is(SqlType.Kind.TEXT)
                            && !key.get(index).isEmpty()
                    ? "lower(%s) = lower(%s)".formatted(Sql.name(column.name()), Sql.literal(key.get(index)))
                    : new Filters(engine).comparison(column, "=", key.get(index));
        });
    }

    /** A member's first thousand versions. */
    public Timeline timeline(List<String> key) {
        Grid grid = GridSink.query(
                engine,
                "SELECT * FROM %s WHERE %s ORDER BY %s"
                        .formatted(state.tableName(), having(key), hasVersions ? "valid_from" : Sql.name(surrogate)),
                MOST_VERSIONS);
        if (grid.rows().isEmpty()) {
            throw new MissingException("%s has no member '%s'.".formatted(state.name, String.join(", ", key)), null);
        }
        int place = grid.names().indexOf(surrogate);
        Map<Long, List<Timeline.Facts>> facts = facts(Sql.list(grid.rows(), row -> row.text(place)));
        List<Timeline.Version> versions = new ArrayList<>();
        for (Row row : grid.rows()) {
            Map<String, @Nullable Object> values = grid.named(row);
            LocalDateTime from = hasVersions ? (LocalDateTime) values.get("valid_from") : null;
            LocalDateTime to = hasVersions && Objects.equals(values.get("is_current"), false)
                    ? (LocalDateTime) values.get("valid_to")
                    : null;
            values.keySet().removeIf(name -> name.equals(surrogate) || (hasVersions && BOOKKEEPING.contains(name)));
            Map<String, @Nullable Object> before = versions.isEmpty()
                    ? values
                    : versions.get(versions.size() - 1).values();
            Set<String> changed = new HashSet<>(values.keySet());
            changed.removeIf(name -> Objects.equals(values.get(name), before.get(name)));
            versions.add(new Timeline.Version(
                    row.number(place), from, to, values, changed, facts.getOrDefault(row.number(place), List.of())));
        }
        return new Timeline(versions);
    }

    private Map<Long, List<Timeline.Facts>> facts(String surrogates) {
        Map<Long, List<Timeline.Facts>> found = new HashMap<>();
        for (ObjectState fact : states.all()) {
            for (StoredLink link : fact.links) {
                if (link.dimension().equals(state.name) && !fact.table.isEmpty()) {
                    Grid totals = totals(fact, link, surrogates);
                    for (Row row : totals.rows()) {
                        Map<String, String> sums = new LinkedHashMap<>();
                        for (int index = 2; index < totals.columns().size(); index++) {
                            sums.put(totals.columns().get(index).name(), row.text(index));
                        }
                        found.computeIfAbsent(row.number(0), key -> new ArrayList<>())
                                .add(new Timeline.Facts(fact.name, link.name(), row.number(1), sums));
                    }
                }
            }
        }
        return found;
    }

    private Grid totals(ObjectState fact, StoredLink link, String surrogates) {
        List<String> sums = new ArrayList<>(List.of("count(*)"));
        Resolver.named(Resolver.models(model), fact.name)
                .filter(definition -> definition.providerOrName().equals(fact.name))
                .flatMap(definition ->
                        Resolver.ifLoaded(() -> new Resolver(model, states, object -> true).model(definition)))
                .ifPresent(resolved -> resolved.metrics().aggregated().stream()
                        .filter(Members::isPlainSum)
                        .forEach(metric -> sums.add(Sql.as(
                                "sum(" + metric.input(column -> Sql.name(column.name())) + ")", metric.name()))));
        return GridSink.query(
                engine,
                "SELECT %1$s, %2$s FROM %3$s WHERE %1$s IN (%4$s) GROUP BY 1"
                        .formatted(Sql.name(link.column()), String.join(", ", sums), fact.tableName(), surrogates),
                MOST_VERSIONS);
    }

    private static boolean isPlainSum(Metric.Aggregated metric) {
        return metric.aggregate() == Measure.Aggregate.SUM
                && !metric.isBalance()
                && !metric.isHidden()
                && metric.condition().isEmpty();
    }
}
