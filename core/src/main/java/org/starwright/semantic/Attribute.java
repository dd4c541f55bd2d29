package org.starwright.semantic;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.model.Annotation;
import org.starwright.model.Annotation.Option;
import org.starwright.sql.Column;

/**
 * A column that results can be grouped by.
 *
 * @param ordinal the column that sorts its values
 * @param coordinates a location's latitude and longitude; else empty
 */
public record Attribute(
        Annotation annotation, Column column, @Nullable Column ordinal, List<Column> coordinates) {
    public String name() {
        return annotation.name();
    }

    public boolean isHidden() {
        return annotation.flag(Option.HIDDEN);
    }
}
