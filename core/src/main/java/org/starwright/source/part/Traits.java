package org.starwright.source.part;

import org.jspecify.annotations.Nullable;

/**
 * What a source says about a column beyond the text of its values.
 *
 * @param quoting whether values were marked as text
 * @param decimalMark the mark that its numbers are known to have
 * @param commaIsUsual whether the file is of a kind that often has decimal commas, so that {@code 1.234} is in doubt
 * @param hasDateCells whether it may hold real dates, which come in ISO spelling whatever the column's format
 */
public record Traits(Quoting quoting, @Nullable Character decimalMark, boolean commaIsUsual, boolean hasDateCells) {
    public static final Traits NONE = new Traits(Quoting.NONE, null, false, false);

    /** What the quotes around a column's values rule out when its type is recognised. */
    public enum Quoting {
        NONE,
        /** As in JSON, which has numbers and booleans of its own, but no dates. */
        NOT_NUMBER_OR_BOOLEAN,
        /** The same, though others of its values are marked as numbers. */
        MIXED,
        ONLY_TEXT
    }
}
