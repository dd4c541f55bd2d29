package org.starwright.engine;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Where one column of a SELECT comes from.
 *
 * @param name empty if the SELECT does not name it; {@link #ANY} for any number of columns that cannot be told apart
 * @param reads all that it is computed from
 * @param values those of them whose content may show in it, and that do not only choose, sort or add up
 * @param copies the cells that it equals in each row, by itself or through a join, but for type, case and spaces
 * @param mixed whether its rows come from several SELECTs, or take values from other rows
 */
public record Origin(String name, Set<Cell> reads, Set<Cell> values, Set<Cell> copies, boolean mixed) {
    public static final String ANY = "*";

    /**
     * A column of an object.
     *
     * @param mention tells apart the places at which one object is read, as in a self join
     */
    public record Cell(int mention, String object, String column) {}

    public static Origin of(String name, Cell cell) {
        return new Origin(name, Set.of(cell), Set.of(cell), Set.of(cell), false);
    }

    /** A column that is computed from these. */
    public static Origin computed(Collection<Origin> parts) {
        return new Origin(
                "",
                all(parts, Origin::reads),
                all(parts, Origin::values),
                Set.of(),
                parts.stream().anyMatch(Origin::mixed));
    }

    /** A column that is each of these, as that of a UNION is. */
    public static Origin each(List<Origin> parts) {
        return computed(parts).named(parts.get(0).name()).copying(all(parts, Origin::copies));
    }

    private static Set<Cell> all(Collection<Origin> parts, Function<Origin, Set<Cell>> cells) {
        return parts.stream()
                .flatMap(part -> cells.apply(part).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public Origin named(String other) {
        return new Origin(other, reads, values, copies, mixed);
    }

    public Origin copying(Set<Cell> cells) {
        return new Origin(name, reads, values, cells, mixed);
    }

    public Origin asMixed() {
        return new Origin(name, reads, values, copies, true);
    }

    /** The same as something that only chooses, sorts or adds up. */
    public Origin withoutValues() {
        return new Origin(name, reads, Set.of(), Set.of(), mixed);
    }

    /** The column of that name, or else all that the engine may have given the name: the unnamed, and repeats of a name. */
    public static Origin find(List<Origin> columns, Predicate<String> isWanted) {
        Set<String> seen = new HashSet<>(Set.of("", ANY));
        return columns.stream()
                .filter(column -> isWanted.test(column.name()))
                .findFirst()
                .orElseGet(() -> computed(columns.stream()
                        .filter(column -> !seen.add(column.name()))
                        .toList()));
    }
}
