package org.starwright.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.starwright.engine.Row;
import org.starwright.sql.Sql;

/** Finds the things that a flat table repeats, by the columns that one column's value settles. */
final class Dependencies {
    /**
     * A repeated thing.
     *
     * @param header whether it is an event, such as an order, whose lines the rows are
     */
    record Entity(String key, List<String> attributes, boolean header) {}

    private static final int MOST_DETERMINANTS = 80;
    private static final int MOST_COLUMNS = 150;
    private static final int LEAST_REPEATS_UNNAMED = 10;

    /** A code is a better key than a name, even if the name settles one column more. */
    private static final double CODE_ADVANTAGE = 1.5;

    private final Profile table;
    private final List<ColumnProfile> columns;
    private final Map<ColumnProfile, List<String>> settled = new LinkedHashMap<>();

    Dependencies(Profile table) {
        this.table = table;
        this.columns = table.columns().stream()
                .filter(column -> column.distinct() > 1 || (column.distinct() == 1 && !column.isFull()))
                .limit(MOST_COLUMNS)
                .toList();
    }

    /** Each dependency holds in all rows. No column belongs to two things. */
    List<Entity> entities() {
        columns.stream()
                .filter(Dependencies::mayDetermine)
                .limit(MOST_DETERMINANTS)
                .forEach(column -> settled.put(column, settledBy(column, candidates(column), table.sample.name())));
        List<ColumnProfile> ranked = settled.keySet().stream()
                .sorted(Comparator.comparing((ColumnProfile column) -> !Vocabulary.identifies(column.name()))
                        .thenComparing(
                                column -> -dependents(column).size() - (column.spaced() == 0 ? CODE_ADVANTAGE : 0))
                        .thenComparing(column -> !column.isDense()))
                .toList();
        Optional<ColumnProfile> header =
                ranked.stream().filter(this::isHeader).max(Comparator.comparing(ColumnProfile::distinct));
        Set<String> taken = new HashSet<>();
        header.ifPresent(column -> taken.add(column.name()));
        List<Entity> entities = new ArrayList<>();
        Set<String> moved = new HashSet<>();
        for (ColumnProfile column : ranked) {
            if (taken.contains(column.name())) {
                continue;
            }
            List<String> attributes = proven(
                    column,
                    dependents(column).stream()
                            .filter(name -> !taken.contains(name))
                            .toList());
            if (attributes.stream().anyMatch(name -> table.column(name).isText())) {
                entities.add(new Entity(column.name(), attributes, false));
                taken.add(column.name());
                taken.addAll(attributes);
                moved.addAll(attributes);
            }
        }
        header.ifPresent(column -> entities.add(new Entity(
                column.name(),
                proven(
                        column,
                        dependents(column).stream()
                                .filter(name -> !moved.contains(name))
                                .toList()),
                true)));
        return entities;
    }

    private static long repeats(ColumnProfile column) {
        return column.values() - column.distinct();
    }

    private static boolean mayDetermine(ColumnProfile column) {
        boolean named = Vocabulary.identifies(column.name()) || Vocabulary.MASTER.fits(column.name());
        return column.mayIdentify()
                && column.distinct() > 1
                && !Vocabulary.PERIOD.fits(column.name())
                && !Vocabulary.LINE_NUMBER.fits(column.name())
                && !column.looksLikeDateNumber()
                && (named
                        ? repeats(column) > 0 && repeats(column) * 20 >= column.values()
                        : repeats(column) >= LEAST_REPEATS_UNNAMED && repeats(column) * 3 >= column.values());
    }

    /** A few repeats can agree by chance, which must not take a measure or the date from the fact. */
    private List<String> candidates(ColumnProfile determinant) {
        boolean sure = repeats(determinant) >= LEAST_REPEATS_UNNAMED;
        boolean event = Vocabulary.EVENT.fits(Vocabulary.stem(determinant.name()));
        return columns.stream()
                .filter(column -> !column.equals(determinant) && column.distinct() <= determinant.distinct())
                .filter(column ->
                        !Vocabulary.QUANTITY.fits(column.name()) && (event || !Vocabulary.AMOUNT.fits(column.name())))
                .filter(column -> sure
                        || column.isText()
                        || Vocabulary.identifies(column.name())
                        || (event
                                && (column.type().isMoment()
                                        || column.name().matches(".*(freight|shipping|order_?total).*"))))
                .map(ColumnProfile::name)
                .toList();
    }

    private List<String> dependents(ColumnProfile column) {
        return settled.getOrDefault(column, List.of());
    }

    private List<String> proven(ColumnProfile column, List<String> dependents) {
        return table.isSampled() ? settledBy(column, dependents, table.relation) : dependents;
    }

    /** An event has a date, and no name of its own. */
    private boolean isHeader(ColumnProfile column) {
        String stem = Vocabulary.stem(column.name());
        List<ColumnProfile> dependents =
                dependents(column).stream().map(table::column).toList();
        return (Vocabulary.EVENT.fits(stem) && !dependents.isEmpty())
                || (!Vocabulary.MASTER.fits(stem)
                        && column.spaced() == 0
                        && dependents.stream().anyMatch(other -> other.type().isMoment())
                        && dependents.stream()
                                .noneMatch(other -> other.isText() && other.distinct() * 10 >= column.distinct() * 8));
    }

    /** Rows without the determinant belong to no member, so a value in them would be lost. */
    private List<String> settledBy(ColumnProfile determinant, List<String> candidates, String rows) {
        if (candidates.isEmpty()) {
            return candidates;
        }
        String key = Sql.name(determinant.name());
        Row agreed = table.engine.row("""
                WITH members AS (SELECT %s FROM %s GROUP BY %s)
                SELECT %s FROM members
                """.formatted(
                        Sql.list(
                                candidates,
                                name ->
                                        "count(%1$s) = 0 OR (count(%1$s) = count(%2$s) AND count(%1$s) = count(*) AND min(%1$s) = max(%1$s)) AS %3$s"
                                                .formatted(Sql.name(name), key, Sql.name("_" + name))),
                        rows,
                        key,
                        Sql.list(candidates, name -> "bool_and(" + Sql.name("_" + name) + ")")));
        return IntStream.range(0, candidates.size())
                .filter(agreed::isTrue)
                .mapToObj(candidates::get)
                .toList();
    }
}
