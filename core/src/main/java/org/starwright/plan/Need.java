package org.starwright.plan;

import java.util.List;
import org.starwright.model.Located;

/**
 * What a column reads of another dataset, view or enumeration.
 *
 * @param columns the columns read; empty when it needs the finished whole
 */
public record Need(String object, List<Located> columns) {
    static Need whole(String object) {
        return new Need(object, List.of());
    }
}
