package org.starwright.init;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.engine.Row;
import org.starwright.sql.Sql;

/** Finds the columns whose values lie in one key, and weighs whether that is more than chance. */
final class Inclusions {
    /** How far a column's name points at the parent. */
    private enum Naming {
        NONE(0),
        HINTED(4),
        NAMED(8);

        final int weight;

        Naming(int weight) {
            this.weight = weight;
        }
    }

    private record Child(Profile table, ColumnProfile column, Naming naming) {}

    private static final int FEW_MEMBERS = 20;
    private static final int MANY_VALUES = 30;
    private static final int SHARED_LETTERS = 4;

    private final Profile parent;
    private final Key key;
    private final ColumnProfile target;

    Inclusions(Profile parent, Key key) {
        this.parent = parent;
        this.key = key;
        this.target = parent.column(key.columns().get(0));
    }

    List<Reference> among(List<Profile> tables) {
        if (key.columns().size() > 1) {
            return tables.stream().flatMap(table -> composite(table).stream()).toList();
        }
        List<Child> children = tables.stream()
                .flatMap(table ->
                        table.columns().stream().map(column -> new Child(table, column, naming(table, column))))
                .filter(this::isPlausible)
                .toList();
        if (children.isEmpty()) {
            return List.of();
        }
        String values = IntStream.range(0, children.size())
                .mapToObj(index -> "SELECT %s AS child, %s AS member FROM %s"
                        .formatted(
                                index,
                                Sql.cast(Sql.name(children.get(index).column().name()), target.type()),
                                children.get(index).table().sample))
                .collect(Collectors.joining(" UNION ALL "));
        List<Reference> found = new ArrayList<>();
        for (Row row : parent.engine.query("""
                WITH offered AS (%s)
                SELECT child, count(*), count(DISTINCT member) FROM offered
                WHERE member IN (SELECT %s FROM %s) GROUP BY child ORDER BY child
                """.formatted(values, Sql.name(target.name()), parent.relation))) {
            weigh(children.get((int) row.number(0)), row.number(1), row.number(2))
                    .ifPresent(found::add);
        }
        return found;
    }

    private Naming naming(Profile table, ColumnProfile column) {
        if (table.equals(parent) && Vocabulary.PARENT.fits(column.name())) {
            return Naming.NAMED;
        }
        String stem = Vocabulary.thing(Vocabulary.stem(column.name()));
        String targetStem = Vocabulary.thing(Vocabulary.stem(target.name()));
        String thing = Vocabulary.thing(parent.name);
        boolean telling = !target.name().matches("id|key|code|no|name|number|\\p{L}{1,6}_?\\d+");
        if (stem.equals(thing)
                || (thing.length() > 2 && stem.endsWith(thing) && Vocabulary.identifies(column.name()))
                || (telling
                        && (column.name().replace("_", "").equals(target.name().replace("_", ""))
                                || column.name().endsWith("_" + target.name())
                                || (!stem.isEmpty() && stem.equals(targetStem))))) {
            return Naming.NAMED;
        }
        return Stream.of(Vocabulary.stem(column.name()).split("_", -1))
                        .anyMatch(word ->
                                word.length() >= SHARED_LETTERS && thing.startsWith(word) && word.matches("\\p{L}+"))
                ? Naming.HINTED
                : Naming.NONE;
    }

    private boolean isPlausible(Child child) {
        ColumnProfile column = child.column();
        boolean named = child.naming() == Naming.NAMED;
        if ((child.table().equals(parent) && column.equals(target))
                || (Vocabulary.PERIOD.fits(target.name()) && !Keys.isOwn(parent, target))) {
            return false;
        }
        if (target.type().isMoment()) {
            return column.type().equals(target.type())
                    && !child.table().equals(parent)
                    && parent.name.matches(".*(date|calendar|day)s?");
        }
        if (!column.mayIdentify() || !(column.type().kind() == target.type().kind() || (named && target.isText()))) {
            return false;
        }
        if (named) {
            return true;
        }
        boolean apart = target.isText()
                ? String.valueOf(column.least()).compareTo(String.valueOf(target.most())) > 0
                        || String.valueOf(column.most()).compareTo(String.valueOf(target.least())) < 0
                : column.low() > target.high() || column.high() < target.low();
        return !(apart && !parent.isSampled())
                && column.distinct() <= parent.rows * 1.25 + 1
                && !Vocabulary.PERIOD.fits(column.name())
                && !Vocabulary.LINE_NUMBER.fits(column.name())
                && !(column.isInteger()
                        && (Vocabulary.NO_MEASURE.fits(column.name()) || (column.looksUnique() && column.isDense())))
                && !Keys.isOwn(child.table(), column);
    }

    private Optional<Reference> weigh(Child child, long rows, long distinct) {
        ColumnProfile column = child.column();
        double rowShare = (double) rows / column.values();
        double valueShare = (double) distinct / column.distinct();
        double coverage = (double) distinct / parent.rows;
        boolean accepted;
        if (child.naming() == Naming.NAMED) {
            // Two lists of countries overlap, and yet neither refers to the other.
            boolean peers =
                    column.looksUnique() && !Keys.isOwn(parent, target) && !Vocabulary.identifies(target.name());
            accepted = rowShare >= (peers ? 1 : column.values() < FEW_MEMBERS ? 0.5 : 0.6);
        } else if (child.table().equals(parent)) {
            accepted = valueShare == 1 && isForest(column);
        } else if (isCounter()) {
            accepted = rowShare >= 0.95 && valueShare >= 0.9 && followsCounter(child, distinct, valueShare);
        } else {
            accepted = rowShare >= 0.9 && valueShare >= 0.7 && (distinct > 2 || (distinct == 2 && coverage >= 0.5));
        }
        if (!accepted) {
            return Optional.empty();
        }
        String share = rows == column.values() ? "all" : (int) (rowShare * 100) + "%";
        String reason = "%s of its %svalues are in %s.%s%s"
                .formatted(
                        share,
                        child.table().isSampled() ? "sampled " : "",
                        parent.name,
                        target.name(),
                        child.naming() == Naming.NAMED ? ", and the names agree" : "; the names do not confirm it");
        double strength = child.naming().weight
                + (Keys.isOwn(parent, target) && child.naming() == Naming.NAMED ? 2 : 0)
                + valueShare
                + coverage;
        return Optional.of(new Reference(child.table(), List.of(column.name()), parent, key, strength, reason));
    }

    /** A key that counts from about 1 includes any small numbers. */
    private boolean isCounter() {
        return target.isInteger()
                && target.high() - target.low() < 3.0 * parent.rows
                && target.low() <= Math.max(1, parent.rows / 10);
    }

    /** A true reference reaches both ends of the counter, and uses about as many members as its rows allow. */
    private boolean followsCounter(Child child, long distinct, double valueShare) {
        ColumnProfile column = child.column();
        boolean pointing = Vocabulary.identifies(column.name()) || Vocabulary.ROLE.fits(column.name());
        if (child.naming() == Naming.HINTED && pointing) {
            return true;
        }
        if (distinct < 3
                || (parent.rows <= FEW_MEMBERS
                        && (valueShare < 1 || (Vocabulary.identifies(target.name()) && !pointing)))) {
            return false;
        }
        // store_id is no product, however well its numbers fit.
        if (Vocabulary.MASTER.fits(Vocabulary.stem(column.name()))
                && Vocabulary.MASTER.fits(parent.name)
                && parent.rows <= FEW_MEMBERS) {
            return false;
        }
        double members = parent.rows;
        double expected = members * (1 - Math.pow(1 - 1 / members, (double) column.values()));
        double slack = (target.high() - target.low()) * (0.1 + 2.0 / column.values());
        return column.high() >= target.high() - slack
                && column.low() <= target.low() + slack
                && (distinct >= 0.8 * expected || (distinct >= MANY_VALUES && valueShare > 0.98));
    }

    /** Whether following the column from any row ends at a root, with few rows being parents. */
    private boolean isForest(ColumnProfile column) {
        if (column.isFull()
                || column.distinct() < 2
                || column.distinct() == column.values()
                || (isCounter() && column.values() * 2 < column.rows())) {
            return false;
        }
        Map<String, String> parents = new HashMap<>();
        parent.engine.stream(
                "SELECT %s, %s FROM %s".formatted(Sql.name(target.name()), Sql.name(column.name()), parent.sample),
                row -> parents.put(row.text(0), row.text(1)));
        return parents.keySet().stream()
                .allMatch(member -> Stream.iterate(member, Objects::nonNull, parents::get)
                                .limit(MANY_VALUES)
                                .count()
                        < MANY_VALUES);
    }

    /** A key of several columns is referred to under the same names. */
    private Optional<Reference> composite(Profile table) {
        List<String> columns = key.columns();
        if (table.equals(parent)
                || table.rows <= parent.rows
                || !table.columnNames().containsAll(columns)
                || columns.stream()
                        .anyMatch(column -> !table.column(column)
                                .type()
                                .equals(parent.column(column).type()))) {
            return Optional.empty();
        }
        long matched = parent.engine.count("%s c WHERE EXISTS (SELECT 1 FROM %s p WHERE %s)"
                .formatted(table.sample, parent.relation, Sql.equal("c", "p", columns)));
        return matched < 0.9 * table.sample.rows()
                ? Optional.empty()
                : Optional.of(new Reference(
                        table,
                        columns,
                        parent,
                        key,
                        20,
                        "its values are the key of %s, and the names agree".formatted(parent.name)));
    }
}
