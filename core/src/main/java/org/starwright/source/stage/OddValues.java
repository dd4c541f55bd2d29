package org.starwright.source.stage;

import java.io.Serializable;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.starwright.source.convert.Convention;
import org.starwright.source.convert.Moments;
import org.starwright.source.convert.Numbers;

/** Finds the few values, such as {@code n/a} or a row of units, that keep a column of numbers or dates as text. */
final class OddValues implements Serializable {
    /** With more distinct words than these, a column is text by nature. */
    private static final int MOST_WORDS = 3;

    private static final Pattern CODE = Pattern.compile("0\\d+");

    /** What a single value looks like. */
    enum Look {
        NUMBER,
        DATE,
        WORD
    }

    /** The first value that is unlike the usual ones. */
    record Finding(Look usual, String odd) {}

    private final Map<Look, Long> counts = new EnumMap<>(Look.class);
    private final Map<Look, String> firsts = new LinkedHashMap<>();
    private final Set<String> words = new HashSet<>();
    private boolean plainlyText;
    private long seenElsewhere;

    /** An empty one for values that follow these. */
    OddValues continued() {
        OddValues next = new OddValues();
        next.plainlyText = plainlyText;
        next.seenElsewhere = seen();
        return next;
    }

    void add(OddValues later) {
        later.counts.forEach((look, count) -> counts.merge(look, count, Long::sum));
        later.firsts.forEach(firsts::putIfAbsent);
        words.addAll(later.words);
        plainlyText |= later.plainlyText || words.size() > MOST_WORDS;
    }

    long seen() {
        return seenElsewhere
                + counts.values().stream().mapToLong(Long::longValue).sum();
    }

    void see(String value) {
        if (plainlyText) {
            return;
        }
        Look look = lookOf(value);
        counts.merge(look, 1L, Long::sum);
        firsts.putIfAbsent(look, value);
        if (look == Look.WORD) {
            words.add(value);
        }
        plainlyText = words.size() > MOST_WORDS || CODE.matcher(value).matches();
    }

    private static Look lookOf(String value) {
        if (Numbers.read(value, Convention.DECIMAL_POINT, false) != null
                || Numbers.read(value, Convention.DECIMAL_COMMA, false) != null) {
            return Look.NUMBER;
        }
        return Moments.read(value, false, true).stream().anyMatch(form -> form.date() != null) ? Look.DATE : Look.WORD;
    }

    Optional<Finding> finding() {
        long numbers = counts.getOrDefault(Look.NUMBER, 0L);
        long dates = counts.getOrDefault(Look.DATE, 0L);
        if (plainlyText || Math.max(numbers, dates) <= counts.getOrDefault(Look.WORD, 0L)) {
            return Optional.empty();
        }
        // Numbers among dates are a spreadsheet's days that lost their format.
        Look usual = dates * 2 >= numbers ? Look.DATE : Look.NUMBER;
        return firsts.entrySet().stream()
                .filter(first -> first.getKey() != usual)
                .findFirst()
                .map(first -> new Finding(usual, first.getValue()));
    }
}
