package org.starwright.studio.see;

import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.model.ObjectKind;
import org.starwright.report.Outline;
import org.starwright.sql.Values;
import org.starwright.studio.web.Links;

/** Tells where a table's cells lead. */
public interface CellLinks {
    CellLinks NONE = (column, row) -> null;

    @Nullable
    String of(String column, Map<String, @Nullable Object> row);

    /** A member's key leads to its history, and a fact's link to the row that it points to. */
    static CellLinks ofStored(Outline.Entry entry) {
        return (column, row) -> {
            if (entry.kind() == ObjectKind.DIMENSION && entry.key().contains(column)) {
                return Links.object(entry.name())
                        + entry.key().stream()
                                .map(part -> "key=" + Links.encode(Values.text(row.get(part))))
                                .collect(Collectors.joining("&", "/member?", ""));
            }
            return entry.links().stream()
                    .filter(link -> column.equals(link.name() + "_key"))
                    .findFirst()
                    .map(link -> Links.to(Links.object(link.dimension()) + "/row", "id", row.get(column)))
                    .orElse(null);
        };
    }
}
