package org.starwright.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the way out of a wrong name. */
public final class Hints {
    private static final int MOST_LISTED = 25;

    private static final int LONGEST_COMPARED = 200;

    private Hints() {}

    /** Offers the nearest of the right names, or lists them when none is near. */
    public static String nearest(String wrong, Collection<String> right) {
        if (right.isEmpty()) {
            return "There is none to choose from.";
        }
        if (wrong.length() > LONGEST_COMPARED) {
            return nearest(wrong.substring(0, LONGEST_COMPARED), right);
        }
        List<String> byDistance = right.stream()
                .sorted(Comparator.comparingInt(candidate -> distance(wrong, candidate)))
                .toList();
        String best = byDistance.get(0);
        if (distance(wrong, best) <= Math.max(2, wrong.length() / 3)) {
            return "Did you mean '" + best + "'?";
        }
        return "Choose from: " + byDistance.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (right.size() > MOST_LISTED ? ", ..." : ".");
    }

    private static int distance(String left, String right) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(left.toLowerCase(Locale.ROOT), right.toLowerCase(Locale.ROOT));
    }
}
