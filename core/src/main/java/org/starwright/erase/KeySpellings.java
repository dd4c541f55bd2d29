package org.starwright.erase;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.dimension.Observations;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/** A translated key changes with its dictionary, so an erased member is also known by what its sources called it. */
final class KeySpellings {
    private KeySpellings() {}

    /** A mark for each spelling of the member's key, unless that is itself to be erased. */
    static List<Mark> of(RunContext context, Mark own) {
        Dataset dataset = context.catalog().dataset(own.dataset());
        ObjectState state = context.states().get(own.dataset());
        List<String> inputs = dataset.keyInputs();
        if (!dataset.hasTranslatedKey()
                || !inputs.stream().allMatch(state::has)
                || new Lineage(context.catalog())
                        .closure(List.of(own)).stream()
                                .anyMatch(mark -> mark.dataset().equals(own.dataset())
                                        && !Collections.disjoint(mark.columns(), inputs))) {
            return List.of();
        }
        Map<String, StoredColumn> chosen = new LinkedHashMap<>();
        Stream.concat(own.by().stream(), inputs.stream())
                .forEach(column -> chosen.put(
                        column, context.stored(state).findObserved(column).orElseThrow()));
        List<String> types =
                inputs.stream().map(input -> state.type(input).toString()).toList();
        return context
                .engine()
                .query("SELECT DISTINCT %s FROM (%s) o WHERE %s AND %s"
                        .formatted(
                                Sql.list(inputs, input -> Sql.cast(Sql.name(input), SqlType.TEXT)),
                                Observations.selectAll(context, state, chosen),
                                Mark.rows(List.of(own), context, state::type),
                                Sql.all(inputs, input -> Sql.name(input) + " IS NOT NULL")))
                .stream()
                .map(row -> new Mark(
                        new Mark.Member(
                                own.dataset(),
                                IntStream.range(0, inputs.size())
                                        .mapToObj(row::text)
                                        .toList(),
                                types,
                                false),
                        own.dataset(),
                        inputs,
                        own.columns()))
                .toList();
    }
}
