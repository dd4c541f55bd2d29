package org.starwright.erase;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Engine;
import org.starwright.plan.Dataset;
import org.starwright.row.RunContext;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredColumn;

/**
 * Finds the member's values in the tables that feed its dimension through SQL, where the model does not say which column
 * is which. A column counts as the origin of a personal one if, joined by the key, the two agree for this member and for
 * most others.
 */
final class Feeders {
    private final RunContext context;
    private final Engine engine;
    private final Mark own;
    private final ObjectState dimension;
    private final List<String> personal;

    Feeders(RunContext context, Mark own) {
        this.context = context;
        this.engine = context.engine();
        this.own = own;
        this.dimension = context.states().get(own.dataset());
        this.personal = own.columns().stream().filter(dimension::has).toList();
    }

    /** Marks for the feeding tables that have none among those known. */
    List<Mark> find(List<Mark> known) {
        Set<String> feeders = new LinkedHashSet<>();
        collect(own.dataset(), feeders);
        known.forEach(mark -> feeders.remove(mark.dataset()));
        return feeders.stream()
                .filter(name -> !personal.isEmpty()
                        && context.catalog().findDataset(name).isPresent())
                .map(context.states()::get)
                .filter(state -> context.journal().exists(state.tableName()))
                .flatMap(state -> keysOf(state).flatMap(by -> markOf(state, by).stream()))
                .toList();
    }

    private void collect(String name, Set<String> feeders) {
        for (String need : context.catalog().wholeNeeds(name)) {
            String feeder = context.catalog().rawOf(need).map(Dataset::name).orElse(need);
            if (feeders.add(feeder)) {
                collect(feeder, feeders);
            }
        }
    }

    private static List<String> dataColumns(ObjectState state) {
        return state.columns.stream()
                .filter(StoredColumn::holdsData)
                .map(StoredColumn::name)
                .distinct()
                .toList();
    }

    private Stream<List<String>> keysOf(ObjectState feeder) {
        return own.by().size() == 1
                ? dataColumns(feeder).stream().map(List::of)
                : Stream.of(own.by()).filter(by -> by.stream().allMatch(feeder::has));
    }

    private Optional<Mark> markOf(ObjectState feeder, List<String> by) {
        String feeding = "(" + context.stored(feeder).versions(dataColumns(feeder)) + ")";
        Mark probe = new Mark(own.member(), feeder.name, by, Set.of());
        if (engine.count(feeding + " f WHERE " + Mark.rows(List.of(probe), context, feeder::type)) == 0) {
            return Optional.empty();
        }
        String members = "(SELECT *, %s AS _is_erased FROM (%s) d)"
                .formatted(
                        Mark.rows(List.of(own), context, dimension::type),
                        context.stored(dimension)
                                .versions(Stream.concat(own.by().stream(), personal.stream())
                                        .toList()));
        String sameKey = Sql.all(
                IntStream.range(0, by.size()).boxed().toList(),
                part -> own.keyText(context, part, Sql.qualified("f", by.get(part)), feeder.type(by.get(part))) + " = "
                        + own.keyText(
                                context,
                                part,
                                Sql.qualified("d", own.by().get(part)),
                                dimension.type(own.by().get(part))));
        Set<String> columns = new TreeSet<>();
        for (String column : dataColumns(feeder)) {
            if (!by.contains(column)
                    && engine.row("""
                            WITH members AS (
                                SELECT bool_or(d._is_erased) AS is_erased, bool_or(%s) AS agrees
                                FROM %s f JOIN %s d ON %s WHERE %s IS NOT NULL GROUP BY %s)
                            SELECT bool_or(is_erased AND agrees) AND 2 * count(*) FILTER (WHERE agrees) > count(*) FROM members""".formatted(
                                            Sql.any(personal, theirs -> agree(feeder, column, theirs)),
                                            feeding,
                                            members,
                                            sameKey,
                                            Sql.qualified("f", column),
                                            Sql.qualified("d", own.by())))
                            .isTrue(0)) {
                columns.add(column);
            }
        }
        return Optional.of(new Mark(own.member(), feeder.name, by, columns)).filter(mark -> !columns.isEmpty());
    }

    /** A text may also be part of the other, as a surname is of a full name. */
    private String agree(ObjectState feeder, String column, String theirs) {
        String left = "lower(" + Sql.cast(Sql.qualified("f", column), SqlType.TEXT) + ")";
        String right = "lower(" + Sql.cast(Sql.qualified("d", theirs), SqlType.TEXT) + ")";
        return feeder.type(column).is(SqlType.Kind.TEXT)
                        && dimension.type(theirs).is(SqlType.Kind.TEXT)
                ? "(%1$s = %2$s OR (least(length(%1$s), length(%2$s)) > 1 AND (instr(%1$s, %2$s) > 0 OR instr(%2$s, %1$s) > 0)))"
                        .formatted(left, right)
                : left + " = " + right;
    }
}
