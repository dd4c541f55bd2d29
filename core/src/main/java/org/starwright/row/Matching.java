package org.starwright.row;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.engine.SqlParser;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Field;
import org.starwright.plan.Need;
import org.starwright.plan.UserSql;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** How one candidate of a lookup pairs a row, called {@code this}, with the other object's, called {@code that}. */
final class Matching {
    private final RunContext context;
    private final Derivation.Candidate candidate;
    private final LookupTarget target;
    private final Map<String, SqlType> ownTypes = new LinkedHashMap<>();

    /**
     * Prepares a candidate.
     *
     * @param typeOf the type of each column that the field reads
     */
    Matching(RunContext context, Field field, int index, LookupTarget target, Function<String, SqlType> typeOf) {
        this.context = context;
        this.candidate = field.candidates().get(index);
        this.target = target;
        ownColumns(context, field, index).forEach(column -> ownTypes.put(column, typeOf.apply(column)));
    }

    /** The columns of its own row that a candidate matches on, as the model names them. The moment comes last. */
    static List<String> ownColumns(RunContext context, Field field, int index) {
        Derivation.Candidate candidate = field.candidates().get(index);
        return Stream.of(
                        candidate.pairs().stream().map(pair -> pair.own().text()),
                        candidate.condition() == null
                                ? Stream.<String>empty()
                                : Located.texts(
                                        context.catalog().sql().side(candidate.condition(), "this", field.name()))
                                        .stream(),
                        candidate.at() == null ? Stream.<String>empty() : Stream.of(Field.moment(field.name(), index)))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    List<String> ownColumns() {
        return List.copyOf(ownTypes.keySet());
    }

    /** Whether equal values alone decide, so that the other object's rows can be grouped beforehand. */
    boolean isByEquality() {
        return candidate.condition() == null && candidate.at() == null;
    }

    /** Whether at most one row can match. */
    boolean isOnKey() {
        return !target.key().isEmpty()
                && candidate.pairs().stream()
                        .filter(pair -> !convertsTheirs(pair))
                        .map(pair -> pair.other().text())
                        .toList()
                        .containsAll(target.key());
    }

    /** The other side of a pair, as it is matched. */
    String theirs(Derivation.Pair pair, String alias) {
        return folded(pair, otherValue(pair, alias));
    }

    /** This side of a pair, as it is matched. */
    String ours(Derivation.Pair pair, String alias) {
        return folded(pair, ownValue(pair, alias));
    }

    private SqlType ownType(Derivation.Pair pair) {
        return Objects.requireNonNull(ownTypes.get(pair.own().text()));
    }

    /**
     * How a decimal or timestamp prints depends on the other values in its column, so the text is read as one instead. An
     * enumeration's texts are such prints.
     */
    private boolean convertsTheirs(Derivation.Pair pair) {
        return (ownType(pair).is(SqlType.Kind.DECIMAL) || ownType(pair).is(SqlType.Kind.TIMESTAMP))
                && target.type(pair.other()).is(SqlType.Kind.TEXT)
                && context.catalog().kind(candidate.target().object()) != ObjectKind.ENUMERATION;
    }

    private String otherValue(Derivation.Pair pair, String alias) {
        String value = Sql.qualified(alias, pair.other().text());
        return convertsTheirs(pair) ? context.convert(value, SqlType.TEXT, ownType(pair)) : value;
    }

    /** In the other side's type where the two cannot be compared as they are. */
    private String ownValue(Derivation.Pair pair, String alias) {
        SqlType own = ownType(pair);
        SqlType other = target.type(pair.other());
        String value = Sql.qualified(alias, pair.own().text());
        boolean comparable = own.kind() == other.kind()
                || (own.isNumber() && other.isNumber())
                || (own.isMoment() && other.isMoment());
        return comparable || convertsTheirs(pair) ? value : context.convert(value, own, other);
    }

    /** The user's condition, with text equated to another type as a pair is. The engine's own cast would raise or round. */
    private String converted(Located condition) {
        NavigableMap<SqlParser.Reference, String> values =
                new TreeMap<>(Comparator.comparingInt(SqlParser.Reference::start));
        for (UserSql.Equated equated : context.catalog().sql().equated(condition)) {
            Derivation.Pair pair = equated.pair();
            if (ownType(pair).is(SqlType.Kind.TEXT) != target.type(pair.other()).is(SqlType.Kind.TEXT)) {
                values.put(equated.own(), ownValue(pair, "this"));
                values.put(equated.other(), otherValue(pair, "that"));
            }
        }
        StringBuilder sql = new StringBuilder(condition.text());
        values.descendingMap().forEach((column, value) -> sql.replace(column.start(), column.end(), "(" + value + ")"));
        return Sql.enclosed(sql.toString());
    }

    private String folded(Derivation.Pair pair, String value) {
        return Work.folded(
                value,
                target.type(pair.other()),
                target.ignoresCase()
                        && !convertsTheirs(pair)
                        && target.key().contains(pair.other().text()));
    }

    /** The whole condition between {@code this} and {@code that}. */
    String condition() {
        String condition = equalPairs();
        if (candidate.condition() != null) {
            condition += " AND " + converted(candidate.condition());
        }
        if (candidate.at() != null) {
            condition += " AND " + Validity.holds(moment(), "that");
        }
        return condition;
    }

    /** Holds where no row matches {@code this}, whatever {@code where} says of it. */
    String findsNothing(Need need) {
        return "NOT EXISTS (SELECT 1 FROM %s that WHERE %s)".formatted(rows(need), condition());
    }

    /** The other object's rows, with the columns that the candidate needs. */
    String rows(Need need) {
        need.columns().forEach(target::type);
        Set<String> columns = new LinkedHashSet<>(Located.texts(need.columns()));
        if (candidate.at() != null) {
            columns.addAll(List.of(Validity.FROM, Validity.TO));
        }
        return "(" + (candidate.at() == null ? target.current() : target.versions()).apply(columns) + ")";
    }

    private String equalPairs() {
        return Sql.all(candidate.pairs(), pair -> ours(pair, "this") + " = " + theirs(pair, "that"));
    }

    private String moment() {
        return Sql.qualified("this", ownColumns().get(ownTypes.size() - 1));
    }

    /** An inner join from {@code this} to the other rows, which may end in a WHERE clause. */
    String join(String that) {
        // One member's versions do not overlap, so the right one is found without testing each.
        return candidate.at() != null && isOnKey()
                ? context.engine()
                                .dialect()
                                .joinLatest(that, equalPairs(), Validity.within(moment()), "that." + Validity.FROM)
                        + " WHERE " + condition()
                : "JOIN " + that + " ON " + condition();
    }
}
