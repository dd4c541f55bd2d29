package org.starwright.model;

import java.util.Locale;

/** What an object, or a further part of one, is. */
public enum ObjectKind {
    TABLE,
    VIEW,
    DIMENSION,
    CALENDAR,
    CLOCK,
    FACT,
    DICTIONARY,
    /** A dictionary's second part. */
    TRANSLATION,
    ENUMERATION,
    /** An enumeration's own source. */
    NUMBERS,
    /** The read-only copy of another project's shared dimension. */
    COPY,
    /** The kind in the blank state of an object that has not been deployed. It is never stored. */
    NONE;

    /** The kind that {@link #toString} spells so. */
    public static ObjectKind of(String word) {
        return valueOf(word.toUpperCase(Locale.ROOT));
    }

    /** Whether its table has the row with key 0, once anything can link to it. */
    public boolean hasUnknownMember() {
        return this == DIMENSION || this == CALENDAR || this == CLOCK || this == ENUMERATION;
    }

    /** The word that users see, which is also how an object's state stores it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
