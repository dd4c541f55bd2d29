package org.starwright.semantic;

import org.jspecify.annotations.Nullable;
import org.starwright.sql.Column;

/**
 * A column of a model's rows or of one of its links, as a query names it.
 *
 * @param link null for the model's own rows
 */
record Selection(
        String name,
        @Nullable Link link,
        Column column,
        @Nullable Column ordinal) {}
