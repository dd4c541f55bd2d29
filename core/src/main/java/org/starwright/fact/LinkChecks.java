package org.starwright.fact;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.error.StarwrightException;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Dimension;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.plan.Dataset;
import org.starwright.row.Batch;
import org.starwright.row.Layout;
import org.starwright.row.Neighbours;
import org.starwright.row.RowCheck;
import org.starwright.row.RunContext;
import org.starwright.row.Work;
import org.starwright.source.convert.Moments;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;

/** Finds the facts whose links cannot be made. */
public final class LinkChecks {
    /** How far facts may extend a calendar beyond the range that the model gives it. */
    private static final int MOST_YEARS = 10;

    private final RunContext context;
    private final Dataset fact;
    private final Work work;
    private final Neighbours neighbours;

    public LinkChecks(RunContext context, Batch batch, Neighbours neighbours) {
        this.context = context;
        this.fact = batch.dataset();
        this.work = batch.work();
        this.neighbours = neighbours;
    }

    /** The type in which an undeclared source column is read because a link takes it, if the link decides that. */
    public static Optional<SqlType> typeFor(
            RunContext context, Dataset fact, Layout layout, String column, Neighbours neighbours) {
        for (Fact.Link link : fact.links()) {
            int index = Located.texts(link.by()).indexOf(column);
            ModelObject target = context.catalog().owner(link.dimension().text());
            if (index < 0) {
                continue;
            }
            if (target instanceof Enumeration enumeration && layout.linkOnly().contains(column)) {
                ObjectState state = context.states().get(target.name());
                return Optional.of(state.has(enumeration.value()) ? state.type(enumeration.value()) : SqlType.TEXT)
                        .filter(type -> type.is(SqlType.Kind.TEXT));
            }
            if (target instanceof Dimension dimension && index < dimension.key().size()) {
                boolean anyValue = link.unmatched() == Fact.Unmatched.UNKNOWN
                        && layout.linkOnly().contains(column);
                return keyType(neighbours, dimension, index)
                        .map(type -> anyValue || type.is(SqlType.Kind.TEXT)
                                ? SqlType.TEXT
                                : type.is(SqlType.Kind.DECIMAL) ? SqlType.ANY_DECIMAL : type);
            }
        }
        return Optional.empty();
    }

    private static Optional<SqlType> keyType(Neighbours neighbours, Dimension dimension, int index) {
        return neighbours
                .knownType(dimension.name(), dimension.key().get(index).text())
                .filter(type -> !type.is(SqlType.Kind.UNTYPED) && !type.is(SqlType.Kind.OTHER));
    }

    public void add() {
        fact.links().forEach(this::add);
    }

    private void add(Fact.Link link) {
        ModelObject target = context.catalog().owner(link.dimension().text());
        List<String> linked = target instanceof Dimension dimension ? Located.texts(dimension.key()) : List.of("value");
        if (linked.size() != link.by().size()) {
            throw StarwrightException.model(
                    link.name().position(),
                    "%s: the link %s gives %s columns, and the key of %s has %s."
                            .formatted(
                                    fact.name(), link.name().text(), link.by().size(), target.name(), linked.size()),
                    "Give one column for each of: " + String.join(", ", linked) + ".");
        }
        LinkJoin join = new LinkJoin(context, fact, link, work::type);
        join.time()
                .ifPresent(time -> requireFit(
                        time,
                        join.moment(time),
                        SqlType.TIMESTAMP,
                        "is no date or time, so it cannot pick a version of " + target.name()));
        String column = join.by().get(0);
        if (target instanceof Calendar calendar) {
            requireFit(
                    column,
                    join.moment(column),
                    SqlType.TIMESTAMP,
                    "is no date, so it cannot link to the calendar " + target.name());
            if (link.unmatched() == Fact.Unmatched.INFER) {
                work.check(RowCheck.error(
                        "%s NOT BETWEEN %s AND %s"
                                .formatted(
                                        join.value(0, SqlType.DATE),
                                        Sql.literal(calendar.from().minusYears(MOST_YEARS)),
                                        Sql.literal(calendar.to().plusYears(MOST_YEARS))),
                        List.of(),
                        column,
                        List.of(column),
                        "lies more than %s years outside the calendar %s (%s to %s)"
                                .formatted(MOST_YEARS, target.name(), calendar.from(), calendar.to()),
                        "Mend the date, widen the calendar's 'from' and 'to', or give the link unmatched: unknown.",
                        false));
            }
        } else if (target instanceof Clock) {
            requireFit(
                    column,
                    join.value(0, SqlType.TIME),
                    SqlType.TIME,
                    "is no time of day, so it cannot link to the clock " + target.name());
        } else if (target instanceof Dimension dimension && link.unmatched() != Fact.Unmatched.UNKNOWN) {
            for (int i = 0; i < linked.size(); i++) {
                int index = i;
                keyType(neighbours, dimension, i)
                        .ifPresent(type -> requireFit(
                                join.by().get(index),
                                join.value(index, type),
                                type,
                                "does not fit %s.%s, which is %s".formatted(target.name(), linked.get(index), type)));
            }
        }
        if (link.unmatched() == Fact.Unmatched.REJECT) {
            reject(link, join);
        }
    }

    private void requireFit(String column, String converted, SqlType type, String reason) {
        if (type.isMoment() && work.type(column).is(SqlType.Kind.TEXT)) {
            work.check(RowCheck.error(
                    "%s IS NULL AND %s"
                            .formatted(
                                    converted,
                                    context.engine().dialect().matches(Sql.qualified("w", column), Moments.LONG_YEAR)),
                    List.of(),
                    column,
                    List.of(column),
                    Moments.LONG_YEAR_REASON,
                    "Mend the year.",
                    false));
        }
        if (work.type(column).widest(type).filter(type::equals).isEmpty()) {
            work.check(RowCheck.error(
                    "%s IS NOT NULL AND %s IS NULL".formatted(Sql.qualified("w", column), converted),
                    List.of(),
                    column,
                    List.of(column),
                    reason,
                    "Mend the value, or declare the column's type and format.",
                    false));
        }
    }

    private void reject(Fact.Link link, LinkJoin join) {
        String flag = "_unlinked_" + link.name().text();
        Set<String> reads = Stream.concat(join.by().stream(), join.time().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        work.add(
                new Work.Layer(Map.of(flag, join.key() + " IS NULL"), reads, join.join(false), null),
                Map.of(flag, SqlType.BOOLEAN));
        work.check(RowCheck.error(
                Work.ARRIVING + " AND " + Sql.name(flag),
                List.of(flag),
                String.join(", ", join.by()),
                join.by(),
                "is not in %s (the link %s has unmatched: reject)"
                        .formatted(link.dimension().text(), link.name().text()),
                "Add it to the source of " + link.dimension().text() + ".",
                true));
    }
}
