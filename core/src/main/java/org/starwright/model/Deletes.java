package org.starwright.model;

import java.util.List;

/** What removes a row. */
public sealed interface Deletes {
    /** Nothing does. */
    record Keep() implements Deletes {}

    /** Its absence from the whole source. */
    record Missing() implements Deletes {}

    /** A row for which the condition holds. */
    record When(Located condition) implements Deletes {}

    /** Its absence when the rows that share these columns are sent again. */
    record MissingWithin(List<Located> columns) implements Deletes {}
}
