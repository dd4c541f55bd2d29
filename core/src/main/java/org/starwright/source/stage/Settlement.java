package org.starwright.source.stage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.source.convert.PlainForm;
import org.starwright.source.convert.Spelling;
import org.starwright.sql.SqlType;

/**
 * How one input is read.
 *
 * @param spellings for each part
 * @param undecided the parts in which a value can be read two ways
 * @param history what to remember about its convention, if anything
 * @param verbatim whether a value fits only if its type spells it alike
 */
record Settlement(
        SqlType type,
        List<Spelling> spellings,
        List<Integer> undecided,
        @Nullable String history,
        boolean verbatim) {
    /** Whether both convert every value alike. */
    boolean readsLike(Settlement other) {
        return type.equals(other.type)
                && IntStream.range(0, spellings.size())
                        .allMatch(part -> spellings.get(part).convention()
                                        == other.spellings.get(part).convention()
                                && Set.copyOf(spellings.get(part).patterns())
                                        .equals(Set.copyOf(
                                                other.spellings.get(part).patterns())));
    }

    /** The plain form in each part that has one. */
    Map<Integer, PlainForm> plainForms() {
        Map<Spelling, Optional<PlainForm>> bySpelling = new HashMap<>();
        Map<Integer, PlainForm> forms = new HashMap<>();
        for (int index = 0; index < spellings.size(); index++) {
            int part = index;
            bySpelling
                    .computeIfAbsent(spellings.get(part), spelling -> PlainForm.of(type, spelling))
                    .ifPresent(form -> forms.put(part, form));
        }
        return forms;
    }
}
