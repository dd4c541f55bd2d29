package org.starwright.source.convert;

import java.util.List;
import java.util.Locale;

/** The words for true and false, in lower case. Letters and digits count only where a boolean is declared. */
final class Booleans {
    private Booleans() {}

    static List<String> truths(boolean declared) {
        return declared ? List.of("true", "yes", "t", "y", "1", "on", "1.0") : List.of("true", "yes");
    }

    static List<String> falsehoods(boolean declared) {
        return declared ? List.of("false", "no", "f", "n", "0", "off", "0.0") : List.of("false", "no");
    }

    static boolean isWord(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return truths(false).contains(lower) || falsehoods(false).contains(lower);
    }
}
