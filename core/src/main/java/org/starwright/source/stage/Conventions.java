package org.starwright.source.stage;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.source.convert.Convention;
import org.starwright.source.convert.Evidence;
import org.starwright.source.part.RecalledPart;

/**
 * Decides a column's decimal mark, or order of day and month, in each part. The model decides first, then the column's
 * own values, then the part's other columns, then the other files and earlier loads if they all agreed.
 */
final class Conventions {
    private static final String MIXED = "mixed";

    private final StageRequest request;
    private final Observations column;
    private final boolean numeric;
    private final Set<Convention> history = EnumSet.noneOf(Convention.class);

    Conventions(StageRequest request, Observations column, Evidence.Family family) {
        this.request = request;
        this.column = column;
        this.numeric = family == Evidence.Family.NUMBER;
        String remembered = request.memory().spellings().get(column.input().name());
        sides().filter(side -> MIXED.equals(remembered) || word(side).equals(remembered))
                .forEach(history::add);
        column.byPart().keySet().stream()
                .filter(part -> !isRecalled(part))
                .forEach(part -> shown(part).ifPresent(history::add));
    }

    private Stream<Convention> sides() {
        Convention one = numeric ? Convention.DECIMAL_POINT : Convention.DAY_FIRST;
        return Stream.of(one, one.opposite());
    }

    private static String word(Convention convention) {
        return convention.name().toLowerCase(Locale.ROOT);
    }

    /** The stored form of what this and earlier loads showed. */
    @Nullable
    String history() {
        return history.isEmpty()
                ? null
                : history.size() > 1 ? MIXED : word(history.iterator().next());
    }

    private Optional<Convention> stated(int part) {
        return Optional.ofNullable(column.traits(part).decimalMark())
                .or(() -> Optional.ofNullable(request.options().decimal()))
                .filter(mark -> numeric)
                .map(Convention::ofMark);
    }

    /** What the column's own values show. */
    Optional<Convention> shown(int part) {
        return column.byPart().containsKey(part) && stated(part).isEmpty()
                ? evidence(part).verdict()
                : Optional.empty();
    }

    /** Whether values that have not been seen could still change the decision. */
    boolean isOpen(int part) {
        Evidence evidence = evidence(part);
        return column.isLearningFrom(part)
                && evidence.needsConvention()
                && stated(part).isEmpty()
                && (evidence.verdict().isEmpty() || evidence.isDivided());
    }

    /** Empty if no value needs one, or if it cannot be told. */
    Optional<Convention> decide(int part, Set<Convention> neighbours) {
        Evidence evidence = evidence(part);
        if (stated(part).isPresent() || !evidence.needsConvention()) {
            return stated(part);
        }
        boolean harmless = evidence.ambiguous().isEmpty() && !evidence.isDivided();
        if (isRecalled(part) && !harmless && comesFromSeveralFiles(part)) {
            return only(history);
        }
        boolean plainlyWritten = numeric
                && history.isEmpty()
                && !column.traits(part).commaIsUsual()
                && !evidence.isDivided()
                && evidence.ambiguous().filter(value -> value.contains(",")).isEmpty();
        return evidence.verdict()
                .or(() -> only(neighbours))
                .or(() -> only(history))
                .or(() -> harmless || plainlyWritten ? sides().findFirst() : Optional.empty());
    }

    private Optional<Convention> only(Set<Convention> conventions) {
        List<Convention> found = sides().filter(conventions::contains).toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    boolean isRecalled(int part) {
        return request.parts().get(part) instanceof RecalledPart;
    }

    private boolean comesFromSeveralFiles(int part) {
        return request.parts().get(part) instanceof RecalledPart recalled && recalled.comesFromSeveralFiles();
    }

    Evidence evidence(int part) {
        return column.in(part).evidence();
    }
}
