package org.starwright.model;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of some columns, numbered from 1.
 *
 * @param numbered a source that gives some values their numbers
 */
public record Enumeration(
        Header header,
        List<ColumnRef> of,
        String index,
        String value,
        @Nullable Rows numbered) implements ModelObject {
    @Override
    public List<Rows> parts() {
        return Stream.ofNullable(numbered).toList();
    }
}
