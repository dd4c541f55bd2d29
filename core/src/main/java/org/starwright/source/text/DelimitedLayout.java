package org.starwright.source.text;

import org.starwright.source.part.TableHead;

/**
 * How a delimited file's rows are laid out.
 *
 * @param headerLine the physical line at which the header starts
 * @param headerFields how many fields the header has, unnamed and empty ones included
 * @param mostFields how many a row may have, if those outside the columns are empty
 */
record DelimitedLayout(char delimiter, long headerLine, TableHead head, int headerFields, int mostFields) {
    /** Whether every field is a column. */
    boolean isTight() {
        return head.columns().size() == headerFields;
    }

    /** The field after the last column. */
    int endField() {
        return head.firstField() + head.columns().size();
    }
}
