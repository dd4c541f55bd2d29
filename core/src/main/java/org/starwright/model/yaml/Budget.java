package org.starwright.model.yaml;

import java.util.Locale;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;

/** Stops a small file from growing without bound through aliases, variables or templates. */
public final class Budget {
    private static final int MOST_VALUES = 500_000;
    private static final int MOST_CHARACTERS = 16_000_000;

    private long values;
    private long characters;

    /** Counts one value, or one piece of a text, of that length. */
    public void spend(int length, Position position) {
        values++;
        characters += length;
        if (values > MOST_VALUES || characters > MOST_CHARACTERS) {
            throw StarwrightException.model(
                    position,
                    String.format(
                            Locale.ROOT,
                            "The model is too large: with its aliases, variables and templates written out, it passes"
                                    + " the limit of %,d values or %,d characters.",
                            MOST_VALUES,
                            MOST_CHARACTERS),
                    "Keep long lists of rows in data files, and look for aliases or variables that repeat each other.");
        }
    }
}
