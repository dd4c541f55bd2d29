package org.starwright.export;

import org.apache.commons.lang3.StringUtils;
import org.starwright.sql.Values;

/** A value that a format cannot hold unchanged. */
public final class UnfitValue extends RuntimeException {
    private static final int LONGEST_SHOWN = 60;

    /** @param reason follows the value, such as {@code has more than 15 digits} */
    public UnfitValue(String column, Object value, String reason) {
        super("the value '%s' of the column %s %s"
                .formatted(StringUtils.abbreviate(Values.text(value), LONGEST_SHOWN), column, reason));
    }
}
