package org.starwright.init;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.starwright.engine.Row;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Finds keys. A wrong key would merge the rows of later loads, so being unique by chance is not enough. */
final class Keys {
    private static final int MOST_CANDIDATES = 4;
    private static final int MOST_PARTS_TRIED = 7;
    private static final int LEAST_ROWS_UNNAMED = 20;

    private Keys() {}

    /** The columns that other tables may refer to, the likeliest first. Each is unique in the sample at least. */
    static List<Key> candidates(Profile table) {
        List<String> declared = table.table.constraints().key();
        if (!declared.isEmpty()) {
            return List.of(Key.unique(declared.stream().map(table::modelName).toList(), "the source declares it"));
        }
        List<ColumnProfile> ranked = table.columns().stream()
                .filter(column -> column.isFull()
                        && (column.mayIdentify() || (column.type().is(SqlType.Kind.DATE) && isFirst(table, column))))
                .sorted(Comparator.comparing((ColumnProfile column) -> !isOwn(table, column))
                        .thenComparing(column -> !(isFirst(table, column) && column.spaced() == 0))
                        .thenComparing(column -> !Vocabulary.identifies(column.name()))
                        .thenComparing(column -> !column.isDense())
                        .thenComparing(column -> column.spaced() > 0))
                .toList();
        Optional<Key> repeating = ranked.stream()
                .limit(1)
                .filter(column -> !table.isKey(List.of(column.name())))
                .flatMap(column -> repeating(table, column).stream())
                .findFirst();
        if (repeating.isPresent()) {
            return List.of(repeating.get());
        }
        return ranked.stream()
                .filter(ColumnProfile::looksUnique)
                .limit(MOST_CANDIDATES)
                .map(column -> Key.unique(List.of(column.name()), "it is filled and different in every row"))
                .toList();
    }

    static boolean holds(Profile table, Key key) {
        return key.kind() != Key.Kind.UNIQUE
                || !table.table.constraints().key().isEmpty()
                || table.isKey(key.columns());
    }

    private static boolean isFirst(Profile table, ColumnProfile column) {
        return table.columns().get(0).equals(column);
    }

    /** Whether the column is named as the table's own identifier. */
    static boolean isOwn(Profile table, ColumnProfile column) {
        String stem = Vocabulary.thing(Vocabulary.stem(column.name()));
        return stem.isEmpty() || stem.equals(Vocabulary.thing(table.name));
    }

    private static Optional<Key> repeating(Profile table, ColumnProfile column) {
        List<String> key = List.of(column.name());
        boolean members = Vocabulary.MASTER.fits(table.name)
                || (!Vocabulary.EVENT.fits(table.name)
                        && table.columns().stream()
                                .noneMatch(other ->
                                        Vocabulary.addsUp(other.name()) || Vocabulary.BALANCE.fits(other.name())));
        if (!members || column.type().isMoment() || table.hasNulls(key)) {
            return Optional.empty();
        }
        String fileDate = table.table.fileDate();
        if (fileDate != null
                && table.isKey(List.of(column.name(), fileDate))
                && extractsOverlap(table, column, fileDate)
                && table.columns().stream().anyMatch(other -> other.isText() && !other.equals(column))) {
            return Optional.of(new Key(
                    key,
                    Key.Kind.EXTRACTS,
                    fileDate,
                    0,
                    "it is in each file once, and most values are in the next file again"));
        }
        Optional<Key> versions = table.columns().stream()
                .filter(time ->
                        isOwn(table, column) && time.type().isMoment() && Vocabulary.CHANGE_TIME.fits(time.name()))
                .filter(time -> table.isKey(List.of(column.name(), time.name())))
                .map(time -> new Key(key, Key.Kind.VERSIONS, time.name(), 0, "it has one row for each " + time.name()))
                .findFirst();
        if (versions.isPresent() || column.distinct() * 2 <= column.rows()) {
            return versions;
        }
        Row repeats = table.engine.row("""
                WITH variants AS (SELECT %1$s AS member, count(*) AS copies FROM %2$s source GROUP BY %3$s),
                members AS (SELECT count(*) AS variants, sum(copies) AS copies FROM variants GROUP BY member)
                SELECT sum(copies - 1), sum(CASE WHEN variants > 1 THEN copies END) FROM members
                """.formatted(
                Sql.qualified("source", column.name()), table.relation, Sql.qualified("source", table.columnNames())));
        long conflicts = repeats.number(1);
        if (conflicts == 0) {
            return Optional.of(new Key(
                    key,
                    Key.Kind.REPEATED,
                    "",
                    0,
                    "it differs in all rows but %s that repeat another exactly, and are stored once"
                            .formatted(repeats.number(0))));
        }
        return isOwn(table, column) && conflicts * 10 <= table.rows
                ? Optional.of(new Key(
                        key,
                        Key.Kind.REPEATED,
                        "",
                        conflicts,
                        "it differs in all rows but %s that contradict each other. 'tolerate' sets them aside in audit.rejects; mend them and remove it"
                                .formatted(conflicts)))
                : Optional.empty();
    }

    /** Whether each file has at least half of the members of the one before it. */
    private static boolean extractsOverlap(Profile table, ColumnProfile column, String fileDate) {
        return table.engine
                .row("""
                WITH numbered AS (SELECT %s AS member, dense_rank() OVER (ORDER BY %s) AS place FROM %s),
                followed AS (
                    SELECT place, lead(place) OVER (PARTITION BY member ORDER BY place) = place + 1 AS stays FROM numbered),
                extracts AS (
                    SELECT place, count(*) AS members, count(CASE WHEN stays THEN 1 END) AS staying FROM followed GROUP BY place)
                SELECT bool_and(staying * 2 >= members) FROM extracts WHERE place < (SELECT max(place) FROM extracts)
                """.formatted(Sql.name(column.name()), Sql.name(fileDate), table.relation))
                .isTrue(0);
    }

    /** The key of a table that nothing refers to. */
    static Optional<Key> unreferenced(Profile table, List<Key> candidates, Set<String> linked) {
        if (linked.size() > 1 && linked.size() == table.columnNames().size() && table.isKey(table.columnNames())) {
            return Optional.of(Key.unique(table.columnNames(), "no pairing occurs twice"));
        }
        return candidates.stream()
                .filter(key -> key.isDated()
                        || !table.table.constraints().key().isEmpty()
                        || ((key.kind() == Key.Kind.UNIQUE
                                        || (key.conflicts() == 0 && Vocabulary.MASTER.fits(table.name)))
                                && convinces(table, table.column(key.columns().get(0)), linked)))
                .filter(key -> holds(table, key))
                .findFirst()
                .or(() -> composite(table, linked));
    }

    private static boolean convinces(Profile table, ColumnProfile column, Set<String> linked) {
        boolean many = table.rows >= LEAST_ROWS_UNNAMED;
        boolean first = isFirst(table, column);
        if (linked.contains(column.name()) || column.type().isMoment()) {
            return many && first;
        }
        String stem = Vocabulary.stem(column.name());
        if (isOwn(table, column)) {
            return true;
        }
        if (Vocabulary.identifies(column.name())) {
            return many
                    || Vocabulary.EVENT.fits(stem)
                    || (first && !(Vocabulary.MASTER.fits(stem) && table.hasDates()));
        }
        return first ? many || column.isDense() || !table.hasDates() : many && column.isDense();
    }

    /** Two or three columns that are unique together, by their names or against the odds. */
    static Optional<Key> composite(Profile table, Set<String> linked) {
        List<ColumnProfile> parts = table.columnNames().stream()
                .map(table::column)
                .filter(column -> column.isFull() && column.distinct() > 1 && !column.looksUnique())
                .filter(column -> column.mayIdentify() || column.type().isMoment())
                .sorted(Comparator.comparing((ColumnProfile column) -> !Vocabulary.LINE_NUMBER.fits(column.name()))
                        .thenComparing(column ->
                                !isNamedPart(column, linked) && table.columns().indexOf(column) > 2))
                .limit(MOST_PARTS_TRIED)
                .toList();
        List<List<ColumnProfile>> choices = new ArrayList<>();
        for (int last = 1; last < parts.size(); last++) {
            for (int first = 0; first < last; first++) {
                choices.add(List.of(parts.get(first), parts.get(last)));
                for (int middle = first + 1; middle < last; middle++) {
                    choices.add(List.of(parts.get(first), parts.get(middle), parts.get(last)));
                }
            }
        }
        return choices.stream()
                .sorted(Comparator.comparing(List::size))
                .filter(choice -> convince(table, choice, linked))
                .map(choice -> table.columnNames().stream()
                        .filter(name -> choice.contains(table.column(name)))
                        .toList())
                .filter(table::isKey)
                .findFirst()
                .map(key -> Key.unique(key, "together they are different in every row"));
    }

    private static boolean isNamedPart(ColumnProfile column, Set<String> linked) {
        return linked.contains(column.name())
                || Vocabulary.identifies(column.name())
                || Vocabulary.LINE_NUMBER.fits(column.name())
                || Vocabulary.PERIOD.fits(column.name());
    }

    private static boolean convince(Profile table, List<ColumnProfile> parts, Set<String> linked) {
        double rows = table.sample.rows();
        double combinations =
                parts.stream().mapToDouble(ColumnProfile::distinct).reduce(1, (left, right) -> left * right);
        boolean named = parts.size() == 2
                && parts.stream().allMatch(part -> isNamedPart(part, linked))
                && (table.columns().size() == 2
                        || parts.stream()
                                .map(ColumnProfile::name)
                                .anyMatch(name -> Vocabulary.LINE_NUMBER.fits(name)
                                        || Vocabulary.EVENT.fits(Vocabulary.stem(name))));
        // A column that is all but unique becomes so with any other, which hides its repeats.
        boolean patched = parts.stream().anyMatch(part -> part.distinct() > rows * 0.9)
                && parts.stream().noneMatch(part -> Vocabulary.LINE_NUMBER.fits(part.name()));
        return combinations >= rows && !patched && (named || ColumnProfile.defiesChance(rows, combinations));
    }
}
