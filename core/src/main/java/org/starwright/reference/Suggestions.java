package org.starwright.reference;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        int least = Spelling.FAR;
        Optional<String> code = Optional.empty();
        for (int candidate : index.mostAlike(spelling.text())) {
            Spelling entry = spellings.get(candidate);
            int distance = spelling.distanceTo(entry);
            if (distance < least) {
                least = distance;
                code = code(entry);
            } else if (distance == least) {
                code = agreed(code, code(entry));
            }
        }
        return code.orElse(null);
    }

    private Optional<String> code(Spelling spelling) {
        return codeByLetters.getOrDefault(spelling.letters(), Optional.empty());
    }

    private static Optional<String> agreed(Optional<String> one, Optional<String> other) {
        return one.equals(other) ? one : Optional.empty();
    }
}
