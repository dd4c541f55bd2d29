package org.starwright.studio.see;

import io.javalin.http.Context;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.starwright.report.RowRequest;
import org.starwright.studio.web.Links;
import org.starwright.studio.web.Parameters;

/** Which rows a page shows, as its address says, and the addresses of its neighbours. */
public record Browsing(
        String path, Map<String, String> filters, @Nullable String sort, boolean descending, long page) {
    public static final int PAGE_ROWS = 50;

    /** What stands before a column's name in the parameter of its filter. */
    public static final String FILTER = "f.";

    static Browsing of(Context request) {
        Map<String, String> filters = new TreeMap<>();
        request.queryParamMap().forEach((name, values) -> {
            if (name.startsWith(FILTER) && !values.isEmpty() && !values.get(0).isBlank()) {
                filters.put(name.substring(FILTER.length()), values.get(0));
            }
        });
        return new Browsing(
                request.path(),
                filters,
                Parameters.optional(request, "sort"),
                Parameters.optional(request, "descending") != null,
                Parameters.number(request, "page", 1, 1, Integer.MAX_VALUE));
    }

    RowRequest request() {
        return new RowRequest(filters, sort, descending, offset(), PAGE_ROWS);
    }

    public long offset() {
        return (page - 1) * PAGE_ROWS;
    }

    public String toPage(long other) {
        return Links.to(
                filtered(path), "sort", sort, "descending", descending ? "1" : null, "page", other == 1 ? null : other);
    }

    /** Sorts by a column, or turns its order round. */
    public String toSort(String column) {
        return new Browsing(path, filters, column, column.equals(sort) && !descending, 1).toPage(1);
    }

    /** Another path, with the same filters. */
    public String filtered(String otherPath) {
        String address = otherPath;
        for (Map.Entry<String, String> filter : filters.entrySet()) {
            address = Links.to(address, FILTER + filter.getKey(), filter.getValue());
        }
        return address;
    }

    /** The same rows, narrowed to those with one value. */
    public String toValue(String rowsPath, String column, String value) {
        Map<String, String> narrowed = new TreeMap<>(filters);
        narrowed.put(column, "=" + value);
        return new Browsing(rowsPath, narrowed, null, false, 1).toPage(1);
    }
}
