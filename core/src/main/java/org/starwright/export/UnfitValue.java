package org.starwright.export;

import org.starwright.sql.Values;

/** A value that a format cannot hold unchanged. */
public final class UnfitValue extends RuntimeException {
    private static final int LONGEST_SHOWN = 60;

    /** @param reason follows the value, such as {@code has more than 15 digits} */
    public UnfitValue(String column, Object value, String reason) {
        super("the value '%s' of the column %s %s".formatted(shortened(Values.text(value)), column, reason));
    }

    private static String shortened(String text) {
        return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
    }
}
