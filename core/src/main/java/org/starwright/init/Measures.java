package org.starwright.init;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Decides which numbers are measures, and how they aggregate. */
final class Measures {
    private static final int LEAST_PRICES = 8;

    private Measures() {}

    /** {@code sum} or {@code avg}; none for identifiers, years and the like. */
    static Optional<String> aggregate(ColumnProfile column) {
        String name = column.name();
        if (!column.type().isNumber() || Vocabulary.identifies(name) || Vocabulary.LINE_NUMBER.fits(name)) {
            return Optional.empty();
        }
        if (Vocabulary.PRICE.fits(name) || Vocabulary.RATIO.fits(name)) {
            return Optional.of("avg");
        }
        if (Vocabulary.PERIOD.fits(name) || Vocabulary.NO_MEASURE.fits(name) || Vocabulary.ROLE.fits(name)) {
            return Optional.empty();
        }
        if (Vocabulary.measures(name)) {
            return Optional.of("sum");
        }
        if (column.isInteger()) {
            boolean years = column.low() >= 1800 && column.high() <= 2100;
            boolean numbering = column.distinct() == column.values()
                    && ColumnProfile.defiesChance((double) column.values(), column.high() - column.low() + 1);
            return years || numbering || column.looksLikeDateNumber() ? Optional.empty() : Optional.of("sum");
        }
        return Optional.of(column.low() >= 0 && column.high() <= 1 ? "avg" : "sum");
    }

    /** Whether an unnamed fraction takes only a few values for each member of a link, as a unit price does. */
    static boolean followsMember(Profile table, ColumnProfile column, Collection<String> links) {
        return !column.isInteger()
                && !Vocabulary.measures(column.name())
                && column.distinct() >= LEAST_PRICES
                && links.stream().anyMatch(link -> {
                    long pairs = table.combinations(table.sample.name(), List.of(link, column.name()));
                    return pairs <= 3 * table.column(link).distinct() && pairs * 4 <= column.rows();
                });
    }
}
