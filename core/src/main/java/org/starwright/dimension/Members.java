package org.starwright.dimension;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.model.Source;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.store.Structure;

/** Members that facts have named before the dimension's source has. */
public final class Members {
    private Members() {}

    /** Adds a member for each business key, in their order, and returns how many. */
    public static long infer(RunContext context, ObjectState dimension, Scratch keys) {
        long first = context.states().takeKeys(dimension.name, keys.rows());
        // A junk dimension without a source has no other way to learn its members.
        boolean awaited = context.catalog()
                .findDataset(dimension.name)
                .filter(dataset -> dataset.rows().source() instanceof Source.Generated)
                .isEmpty();
        writeInferred(
                context,
                dimension,
                "(SELECT *, %s + row_number() OVER (ORDER BY %s) AS %s FROM %s)"
                        .formatted(first - 1, Sql.names(dimension.key), Sql.names(dimension.identity), keys),
                awaited);
        context.tally(dimension.name).inserted += keys.rows();
        return keys.rows();
    }

    /** Writes members of which only the business key and the surrogate key are known. */
    static void writeInferred(RunContext context, ObjectState dimension, String members, boolean flagged) {
        Map<String, String> values = new LinkedHashMap<>();
        Stream.concat(dimension.identity.stream(), dimension.key.stream())
                .forEach(column -> values.put(column, Sql.name(column)));
        dimension.tableColumns().stream()
                .filter(column -> !column.holdsData() && Structure.ONE_VERSION.containsKey(column.name()))
                .forEach(
                        column -> values.put(column.name(), Structure.ONE_VERSION.getOrDefault(column.name(), "NULL")));
        values.put("is_inferred", Boolean.toString(flagged));
        context.writer(dimension)
                .insert(
                        dimension.identity,
                        List.copyOf(values.keySet()),
                        "(SELECT %s FROM %s m ORDER BY 1)"
                                .formatted(
                                        Sql.list(values.entrySet(), value -> Sql.as(value.getValue(), value.getKey())),
                                        members));
    }
}
