package org.starwright.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.starwright.model.Derivation;
import org.starwright.model.Enumeration;
import org.starwright.model.Fact;
import org.starwright.model.ObjectKind;
import org.starwright.plan.Catalog;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.plan.Need;
import org.starwright.row.Batch;

/** Tells which of a dataset's stored rows a change elsewhere may have made stale. */
final class Staleness {
    private final Catalog catalog;
    private final Dataset dataset;
    private final Triggers triggers;
    private final List<String> group;

    Staleness(Catalog catalog, Dataset dataset, Triggers triggers, List<String> group) {
        this.catalog = catalog;
        this.dataset = dataset;
        this.triggers = triggers;
        this.group = group;
    }

    private Stream<String> needsOf(Predicate<Field> fields) {
        return dataset.fields().values().stream()
                .filter(field -> !field.isFrozen() && !numbersItself(field))
                .filter(fields)
                .flatMap(field -> field.needs().stream())
                .map(Need::object);
    }

    /** A number never changes, so a row that feeds the enumeration it looks up is never stale. */
    private boolean numbersItself(Field field) {
        return !field.candidates().isEmpty()
                && field.candidates().stream()
                        .allMatch(candidate -> catalog.owner(candidate.target().object())
                                        instanceof Enumeration enumeration
                                && group.contains(enumeration.name())
                                && candidate.pairs().size() == 1
                                && candidate.take() == null
                                && candidate.pairs().get(0).other().text().equals(enumeration.value())
                                && enumeration.of().stream()
                                        .anyMatch(of -> of.object().equals(dataset.name())
                                                && of.column()
                                                        .equals(candidate
                                                                .pairs()
                                                                .get(0)
                                                                .own()
                                                                .text()))
                                && triggers.wasLoadedWith(enumeration.name()));
    }

    private Stream<String> watched() {
        return Stream.concat(
                needsOf(field -> true),
                dataset.links().stream()
                        .filter(link -> link.unmatched() == Fact.Unmatched.UNKNOWN)
                        .map(link -> link.dimension().text()));
    }

    /** Whether something that the stored rows follow has changed since they were computed. */
    boolean exists() {
        return watched().anyMatch(triggers::changed);
    }

    /** Whether rows that were filtered out or deleted, or that had another key, may now come out otherwise. */
    boolean needsSource() {
        List<String> deciding = new ArrayList<>(List.of(Field.WHERE, Field.DELETED));
        if (dataset.seesWholeSource() || dataset.hasTranslatedKey()) {
            deciding.addAll(dataset.key());
        }
        Set<String> columns = dataset.closure(deciding);
        return needsOf(field -> columns.contains(field.name())).anyMatch(triggers::mayHaveChanged);
    }

    private Stream<Derivation.Candidate> lookupsFromGroup() {
        return group.stream()
                .flatMap(member -> catalog.findDataset(member).stream())
                .flatMap(member -> member.fields().values().stream())
                .flatMap(field -> field.candidates().stream())
                .filter(candidate -> candidate.target().object().equals(dataset.name()));
    }

    boolean isLookedUpByGroup() {
        return lookupsFromGroup().findAny().isPresent();
    }

    /**
     * Which stored rows to compute again.
     *
     * @param readsSource whether rows are read from the source in this run
     */
    Batch.Refresh refresh(boolean readsSource) {
        boolean redefined = triggers.redefined();
        boolean superseded = readsSource
                && dataset.seesWholeSource()
                && !dataset.is(ObjectKind.DIMENSION)
                && !(dataset.generates("is_active") && exists())
                && (dataset.isReplaced() || !dataset.has(Field.TIME));
        boolean rows =
                !superseded && (redefined || isLookedUpByGroup() || watched().anyMatch(triggers::mayHaveChanged));
        boolean past = redefined
                || lookupsFromGroup().anyMatch(candidate -> candidate.at() != null)
                || needsOf(field -> field.candidates().stream().allMatch(candidate -> candidate.at() != null))
                        .anyMatch(triggers::mayHaveChanged);
        boolean pastRows = rows && past && dataset.is(ObjectKind.DIMENSION);
        return new Batch.Refresh(rows, pastRows, redefined, redefined || pastRows ? Set.of() : causes());
    }

    /** What has changed, if this run's change record has all of it and no other object waits to see the stored rows. */
    private Set<String> causes() {
        Set<String> causes = watched().filter(triggers::mayHaveChanged).collect(Collectors.toSet());
        boolean onRecord = causes.stream()
                .allMatch(other -> triggers.changedOnlyInThisRun(other)
                        && (other.equals(dataset.name()) || !group.contains(other)));
        boolean seenByOthers = group.stream()
                .filter(member -> !member.equals(dataset.name()))
                .flatMap(member -> catalog.findDataset(member).stream())
                .anyMatch(member -> member.lookedUp().contains(dataset.name()));
        boolean hasWindows = dataset.seesWholeSource()
                && dataset.fields().values().stream()
                        .anyMatch(field -> field.spec().derivation() instanceof Derivation.Expression expression
                                && catalog.sql()
                                        .parse(expression.sql(), dataset.name())
                                        .windowed());
        return onRecord && !seenByOthers && !hasWindows && isLookedUpByGroup() == causes.contains(dataset.name())
                ? causes
                : Set.of();
    }
}
