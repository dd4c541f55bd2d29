package org.starwright.row;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.plan.Field;
import org.starwright.plan.Need;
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
                        .map(pair -> pair.other().text())
                        .toList()
                        .containsAll(target.key());
    }

    /** The other side of a pair, as it is matched. */
    String theirs(Derivation.Pair pair, String alias) {
        return folded(pair, Sql.qualified(alias, pair.other().text()));
    }

    /** This side of a pair, in the other side's type where the two cannot be compared as they are. */
    String ours(Derivation.Pair pair, String alias) {
        SqlType own = Objects.requireNonNull(ownTypes.get(pair.own().text()));
        SqlType other = target.type(pair.other());
        String value = Sql.qualified(alias, pair.own().text());
        boolean comparable = own.kind() == other.kind()
                || (own.isNumber() && other.isNumber())
                || (own.isMoment() && other.isMoment());
        return folded(pair, comparable ? value : context.convert(value, own, other));
    }

    private String folded(Derivation.Pair pair, String value) {
        return Work.folded(
                value,
                target.type(pair.other()),
                target.ignoresCase() && target.key().contains(pair.other().text()));
    }

    /** The whole condition between {@code this} and {@code that}. */
    String condition() {
        String condition = equalPairs();
        if (candidate.condition() != null) {
            condition += " AND " + Sql.enclosed(candidate.condition().text());
        }
        if (candidate.at() != null) {
            condition += " AND " + Validity.holds(moment(), "that");
        }
        return condition;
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
