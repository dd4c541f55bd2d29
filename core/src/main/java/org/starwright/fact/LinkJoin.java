package org.starwright.fact;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.model.Calendar;
import org.starwright.model.Clock;
import org.starwright.model.Dimension;
import org.starwright.model.Fact;
import org.starwright.model.Located;
import org.starwright.model.ModelObject;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Dataset;
import org.starwright.row.NumberedInput;
import org.starwright.row.RunContext;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/** The SQL by which one link finds its key, over fact rows with the alias {@code w}. */
final class LinkJoin {

    private final RunContext context;
    private final Dataset fact;
    private final Fact.Link link;
    private final Function<String, SqlType> typeOf;
    private final ModelObject owner;
    private final String alias;
    private @Nullable NumberedInput numbered;

    LinkJoin(RunContext context, Dataset fact, Fact.Link link, Function<String, SqlType> typeOf) {
        this.context = context;
        this.fact = fact;
        this.link = link;
        this.typeOf = typeOf;
        this.owner = context.catalog().owner(link.dimension().text());
        this.alias = Sql.name("_link_" + link.name().text());
    }

    /** A date, a timestamp, or a number or text that spells one, as a date or timestamp; else null. */
    static String moment(RunContext context, String value, SqlType type) {
        if (type.isMoment()) {
            return value;
        }
        if (type.is(SqlType.Kind.TEXT)) {
            return "coalesce(%s, %s)"
                    .formatted(
                            context.convert(value, type, SqlType.TIMESTAMP),
                            moment(context, context.convert(value, type, SqlType.INTEGER), SqlType.INTEGER));
        }
        return context.convert(value, type, SqlType.DATE);
    }

    /** Lets the rows have the key itself in place of most values, as {@link LinkLexicon} gives it. */
    LinkJoin byNumber(@Nullable NumberedInput input) {
        numbered = input;
        return this;
    }

    ObjectState target() {
        return context.states().get(owner.name());
    }

    List<String> by() {
        return Located.texts(link.by());
    }

    boolean isJunk() {
        return owner instanceof Dimension dimension && dimension.junk();
    }

    /** The column that picks the version, where the dimension has versions. */
    Optional<String> time() {
        return Optional.ofNullable(fact.timeOf(link))
                .map(Located::text)
                .filter(column -> owner instanceof Dimension dimension
                        && dimension.history().hasVersions());
    }

    String moment(String column) {
        return moment(context, Sql.qualified("w", column), typeOf.apply(column));
    }

    /** One of the link's values, in the type of the column that it matches. */
    String value(int index, SqlType keyType) {
        String column = by().get(index);
        SqlType type = typeOf.apply(column);
        if (owner instanceof Calendar) {
            return Sql.cast(moment(column), SqlType.DATE);
        }
        if (owner instanceof Clock && type.isMoment()) {
            return Sql.cast(Sql.cast(Sql.qualified("w", column), SqlType.TIMESTAMP), SqlType.TIME);
        }
        return context.convert(Sql.qualified("w", numbered == null ? column : numbered.rest()), type, keyType);
    }

    String value(int index) {
        return value(index, target().type(StoredRows.linkedColumns(target()).get(index)));
    }

    /** Holds for the rows that get key 0 whatever the dimension holds. */
    String lacksValue() {
        return Sql.any(
                Stream.concat(isJunk() ? Stream.empty() : by().stream(), time().stream())
                        .toList(),
                column -> Sql.all(
                        numbered != null && numbered.name().equals(column) ? numbered.columns() : List.of(column),
                        part -> Sql.qualified("w", part) + " IS NULL"));
    }

    /** The link's key: 0 for want of a value, and null where the dimension lacks the member. */
    String key() {
        String found =
                owner instanceof Calendar calendar && calendar.rows().where() == null ? dayKey() : alias + "._key";
        if (numbered != null) {
            String number = Sql.qualified("w", numbered.number());
            found = needsNoJoin() ? number : "coalesce(%s, %s)".formatted(number, found);
        }
        return link.unmatched() == Fact.Unmatched.UNKNOWN
                ? "CASE WHEN %s THEN 0 ELSE coalesce(%s, 0) END".formatted(lacksValue(), found)
                : "CASE WHEN %s THEN 0 ELSE %s END".formatted(lacksValue(), found);
    }

    /** A value of a linked column, in the form in which it is matched. */
    String matched(String value, int index) {
        if (owner instanceof Clock clock) {
            String second = "(hour(%1$s) * 3600 + minute(%1$s) * 60 + second(%1$s))".formatted(value);
            return "%1$s - %1$s %% %2$s".formatted(second, clock.every().toSeconds());
        }
        return Work.folded(
                value,
                target().type(StoredRows.linkedColumns(target()).get(index)),
                owner instanceof Dimension dimension && dimension.ignoreCase());
    }

    /**
     * A left join that gives each row at most one row of the target.
     *
     * @param inferred whether inferred members count
     */
    String join(boolean inferred) {
        if (needsNoJoin()) {
            return "";
        }
        ObjectState target = target();
        List<String> linked = StoredRows.linkedColumns(target);
        List<Integer> parts = IntStream.range(0, linked.size()).boxed().toList();
        context.engine().expectJoined(context.states().nextKey(target.name));
        long versions = time().isEmpty()
                ? 1
                : context.engine()
                        .row("SELECT max(version) FROM " + target.tableName())
                        .number(0);
        String members = "(SELECT %1$s AS _key, %2$s%3$s FROM %4$s WHERE %1$s <> 0%5$s)"
                .formatted(
                        Sql.name(target.identity.get(0)),
                        Sql.list(parts, i -> matched(Sql.name(linked.get(i)), i) + " AS _value" + i),
                        versions > 1 ? ", valid_from AS _from, valid_to AS _to" : "",
                        target.tableName(),
                        inferred || !target.is(ObjectKind.DIMENSION) ? "" : " AND NOT is_inferred");
        String equal = Sql.all(
                parts,
                i -> matched(value(i), i) + (isJunk() ? " IS NOT DISTINCT FROM " : " = ") + alias + "._value" + i);
        return versions <= 1
                ? "LEFT JOIN %s %s ON %s".formatted(members, alias, equal)
                : Validity.join(
                        context.engine().dialect(),
                        members,
                        alias,
                        versions,
                        equal,
                        Validity.within(moment(time().orElseThrow())));
    }

    /** Has the target given what these rows link to and it lacks, and tells whether it grew. */
    boolean provide(String relation, Provider provider) {
        ObjectState target = target();
        List<String> linked = StoredRows.linkedColumns(target);
        List<Integer> parts = IntStream.range(0, linked.size()).boxed().toList();
        Scratch keys = context.engine()
                .materialize(
                        "lacking",
                        "SELECT %s FROM %s w %s WHERE %s IS NULL GROUP BY %s"
                                .formatted(
                                        Sql.list(parts, i -> Sql.as("min(" + value(i) + ")", linked.get(i))),
                                        relation,
                                        join(true),
                                        key(),
                                        Sql.list(parts, i -> matched(value(i), i))));
        long added = keys.isEmpty() ? 0 : provider.provide(target, keys);
        context.engine().release(keys);
        String what = target.is(ObjectKind.DIMENSION)
                ? "members inferred in "
                : target.is(ObjectKind.CALENDAR) ? "days added to " : "values added to ";
        context.tally(fact.name()).note(added, what + target.name);
        return added > 0;
    }

    private boolean needsNoJoin() {
        return owner instanceof Calendar calendar
                ? calendar.rows().where() == null
                : numbered != null && numbered.whole();
    }

    /** A calendar has no gaps, so its range tells whether it has the day, and the date spells the key. */
    private String dayKey() {
        Row range = context.engine().row("SELECT min(date), max(date) FROM " + target().tableName());
        return "CASE WHEN %1$s BETWEEN %2$s AND %3$s THEN year(%1$s) * 10000 + month(%1$s) * 100 + day(%1$s) END"
                .formatted(
                        value(0), Sql.literal((LocalDate) Objects.requireNonNull(range.get(0))), Sql.literal((LocalDate)
                                Objects.requireNonNull(range.get(1))));
    }
}
