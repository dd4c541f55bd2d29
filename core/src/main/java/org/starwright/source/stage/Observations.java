package org.starwright.source.stage;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.source.Input;
import org.starwright.source.Part;
import org.starwright.source.convert.Evidence;
import org.starwright.source.part.EnginePart;
import org.starwright.source.part.RecordPart;
import org.starwright.source.part.Traits;
import org.starwright.source.spool.Cleaning;
import org.starwright.sql.SqlType;

/** The evidence about one input, part by part. */
final class Observations {
    private final OddValues oddValues = new OddValues();
    private final Input input;
    private final Expectation expectation;
    private final StageRequest request;
    private final Map<Integer, Sightings> byPart = new TreeMap<>();
    private final Set<Integer> seenWhole = new HashSet<>();
    private boolean refuted;

    Observations(Input input, Expectation expectation, StageRequest request) {
        this.input = input;
        this.expectation = expectation;
        this.request = request;
        Evidence.Family family = expectedFamily();
        boolean settled = expectation.base() != null && (family == null || family == Evidence.Family.BOOLEAN);
        if (settled || (input.format() != null && family != Evidence.Family.NUMBER)) {
            return;
        }
        for (int index = 0; index < request.parts().size(); index++) {
            Part part = request.parts().get(index);
            int position = part.columns().indexOf(input.source());
            if (position >= 0
                    && (!(part instanceof EnginePart rows)
                            || tells(rows.typed().get(position).type()))) {
                byPart.put(
                        index,
                        new Sightings(
                                position,
                                Cleaning.of(input, request.options()),
                                new Evidence(family, input.type() != null, input.round()),
                                isNew() && !expectation.verbatim() ? oddValues : null));
            }
        }
    }

    /** Whether values of that native type have to be seen: text for its spelling, doubles for their digits. */
    private boolean tells(SqlType type) {
        return type.is(SqlType.Kind.TEXT)
                || (type.is(SqlType.Kind.DOUBLE) && !expectation.fixed() && !SqlType.DOUBLE.equals(expectation.base()));
    }

    Evidence.@Nullable Family expectedFamily() {
        SqlType type = expectation.base() != null ? expectation.base() : input.type();
        return type == null ? null : Evidence.Family.of(type).orElse(null);
    }

    Input input() {
        return input;
    }

    Expectation expectation() {
        return expectation;
    }

    Map<Integer, Sightings> byPart() {
        return byPart;
    }

    /** Whether its values alone decide its type, so that it can still turn out to be text. */
    boolean isNew() {
        return expectation.base() == null && input.type() == null;
    }

    /** Notes that a value did not convert after all, which makes text of a column that may still be that. */
    void refute() {
        refuted |= isNew() || expectation.verbatim();
    }

    boolean isRefuted() {
        return refuted;
    }

    boolean isLearningFrom(int part) {
        return byPart.containsKey(part) && !seenWhole.contains(part);
    }

    Sightings in(int part) {
        return Objects.requireNonNull(byPart.get(part));
    }

    /** Forgets a part's sample, before all of its rows are seen. */
    Sightings restart(int part) {
        byPart.put(part, in(part).restarted());
        return in(part);
    }

    void sawAll(int part) {
        seenWhole.add(part);
    }

    Traits traits(int index) {
        Part part = request.parts().get(index);
        int position = part.columns().indexOf(input.source());
        if (position < 0) {
            return Traits.NONE;
        }
        if (part instanceof EnginePart rows) {
            return rows.typed().get(position).type().is(SqlType.Kind.DOUBLE)
                    ? new Traits(Traits.Quoting.NONE, '.', false, false)
                    : Traits.NONE;
        }
        return ((RecordPart) part).traits(position);
    }

    /** The family that the column belongs to, as far as is known; none for text. */
    Optional<Evidence.Family> family() {
        if (!isNew()) {
            return Optional.ofNullable(expectedFamily());
        }
        if (refuted || isEmpty()) {
            return Optional.empty();
        }
        return Arrays.stream(Evidence.Family.values())
                .filter(family -> byPart.entrySet().stream()
                        .allMatch(seen -> seen.getValue().evidence().allows(family)
                                && permits(traits(seen.getKey()).quoting(), family)))
                .filter(family ->
                        family != Evidence.Family.BOOLEAN || evidence().anyMatch(Evidence::isPlainlyBoolean))
                .findFirst();
    }

    /** A column that has only said no is text unless it goes on to say yes, which no misfit would show. */
    boolean mayYetBeBoolean() {
        return isNew()
                && !refuted
                && !isEmpty()
                && evidence().allMatch(seen -> seen.allows(Evidence.Family.BOOLEAN) && !seen.isPlainlyBoolean());
    }

    private static boolean permits(Traits.Quoting quoting, Evidence.Family family) {
        return switch (quoting) {
            case NONE -> true;
            case NOT_NUMBER_OR_BOOLEAN, MIXED -> family == Evidence.Family.MOMENT || family == Evidence.Family.TIME;
            case ONLY_TEXT -> false;
        };
    }

    /** What keeps a new column as text, unless its source marks it as text. */
    Optional<OddValues.Finding> oddValue() {
        return oddValues
                .finding()
                .filter(finding -> byPart.keySet().stream()
                        .allMatch(part -> traits(part).quoting() == Traits.Quoting.MIXED
                                || permits(
                                        traits(part).quoting(),
                                        finding.usual() == OddValues.Look.DATE
                                                ? Evidence.Family.MOMENT
                                                : Evidence.Family.NUMBER)));
    }

    boolean isEmpty() {
        return evidence().allMatch(Evidence::isEmpty);
    }

    Stream<Evidence> evidence() {
        return byPart.values().stream().map(Sightings::evidence);
    }
}
