package org.starwright.database;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;

/** Limits on values that several databases share. */
public final class Limits {
    private static final int LAST_YEAR = 9999;

    private Limits() {}

    /** The reason of {@link Connector#misfit}, for a database with neither infinite numbers nor long years. */
    public static Optional<String> finiteAndFourDigitYears(Object value) {
        if (value instanceof Double number && !Double.isFinite(number)) {
            return Optional.of("the database has only finite numbers");
        }
        int year = value instanceof LocalDate date
                ? date.getYear()
                : value instanceof LocalDateTime time ? time.getYear() : 1;
        return year < 1 || year > LAST_YEAR
                ? Optional.of("the database has only the years 1 to " + LAST_YEAR)
                : Optional.empty();
    }
}
