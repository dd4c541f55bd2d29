package org.starwright.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proposes a code for a value that a dictionary does not match. Used by one thread. */
public final class Suggestions {
    /** A code, a name or a translated value, and the code that it stands for. */
    public record Entry(String text, String code) {}

    /** Longer texts are prose, not names. They are suggested only where all their letters agree. */
    private static final int MOST_LETTERS = 200;

    /** A code is absent where entries with the same letters disagree. */
    private final Map<String, Optional<String>> codeByLetters = new HashMap<>();

    private final List<Spelling> spellings = new ArrayList<>();
    private final TrigramIndex index;

    public Suggestions(List<Entry> entries) {
        for (Entry entry : entries) {
            Spelling spelling = Spelling.of(entry.text());
            if (!codeByLetters.containsKey(spelling.letters())
                    && spelling.letters().length() <= MOST_LETTERS) {
                spellings.add(spelling);
            }
            codeByLetters.merge(spelling.letters(), Optional.of(entry.code()), Suggestions::agreed);
        }
        index = new TrigramIndex(spellings.stream().map(Spelling::text).toList());
    }

    /** The code of the nearest entry. Null when none is near, or when equally near ones give different codes. */
    public @Nullable String nearest(String value) {
        Spelling spelling = Spelling.of(value);
        if (spelling.letters().isEmpty()) {
            return null;
        }
        if (codeByLetters.containsKey(spelling.letters()) || spelling.letters().length() > MOST_LETTERS) {
            return code(spelling).orElse(null);
        }
        return nearestEntries(spelling).stream()
                .flatMap(entry -> readings(spelling, entry))
                .map(this::code)
                .reduce(Suggestions::agreed)
                .flatMap(Function.identity())
                .orElse(null);
    }

    private List<Spelling> nearestEntries(Spelling value) {
        List<Spelling> nearest = new ArrayList<>();
        int least = Spelling.FAR - 1;
        for (Spelling candidate : mostAlike(value)) {
            int distance = value.distanceTo(candidate);
            if (distance < least) {
                least = distance;
                nearest.clear();
            }
            if (distance == least) {
                nearest.add(candidate);
            }
        }
        return nearest;
    }

    /** A value's further word may be what tells entries apart: 'Eastern Samoa' may mean 'Samoa' or 'American Samoa'. */
    private Stream<Spelling> readings(Spelling value, Spelling entry) {
        if (!value.addsWordsTo(entry)) {
            return Stream.of(entry);
        }
        Stream<Spelling> longer = Stream.of(value, entry)
                .flatMap(spelling -> mostAlike(spelling).stream())
                .filter(other -> other.addsWordsTo(entry));
        return Stream.concat(Stream.of(entry), longer);
    }

    private List<Spelling> mostAlike(Spelling spelling) {
        return Arrays.stream(index.mostAlike(spelling.text()))
                .mapToObj(spellings::get)
                .toList();
    }

    private Optional<String> code(Spelling spelling) {
        return codeByLetters.getOrDefault(spelling.letters(), Optional.empty());
    }

    private static Optional<String> agreed(Optional<String> one, Optional<String> other) {
        return one.equals(other) ? one : Optional.empty();
    }
}
