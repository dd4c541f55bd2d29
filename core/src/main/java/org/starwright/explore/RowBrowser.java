package org.starwright.explore;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.load.Preview;
import org.starwright.report.Grid;
import org.starwright.report.Profile;
import org.starwright.report.RowPage;
import org.starwright.report.RowRequest;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;

/** Pages, filters and profiles one relation. */
public final class RowBrowser {
    private static final int COMMONEST = 5;

    /** A profile that need not be exact looks at about this many rows. */
    private static final int SAMPLE_ROWS = 30_000;

    private final Engine engine;
    private final String relation;
    private final List<String> order;
    private final boolean partial;
    private final List<Column> columns;

    /** The order is SQL that tells the rows apart, or empty for the order in which they lie. */
    RowBrowser(Engine engine, String relation, List<String> order) {
        this(engine, relation, order, false, column -> true);
    }

    private RowBrowser(Engine engine, String relation, List<String> order, boolean partial, Predicate<String> shown) {
        this.engine = engine;
        this.relation = relation;
        this.order = order;
        this.partial = partial;
        this.columns = engine.describe("SELECT * FROM " + relation + " r").stream()
                .filter(column -> shown.test(column.name()))
                .toList();
    }

    /** Browses raw or valid rows. */
    public static RowBrowser of(Engine engine, Preview.Rows rows) {
        // A head is small, and is asked for more than once.
        String relation = rows.isHead()
                ? engine.materialize("head", "SELECT * FROM " + rows.relation() + " r")
                        .toString()
                : rows.relation();
        return new RowBrowser(engine, relation, rows.order(), rows.isHead(), rows.columns()::contains);
    }

    public RowPage page(RowRequest request) {
        String rows = filtered(request.filters());
        List<String> sorting = new ArrayList<>(order);
        if (request.sort() != null) {
            sorting.add(
                    0,
                    Sql.name(Filters.column(columns, request.sort()).name()) + (request.descending() ? " DESC" : "")
                            + " NULLS LAST");
        }
        Grid grid = GridSink.query(
                engine,
                "SELECT %s FROM %s%s LIMIT %s OFFSET %s"
                        .formatted(
                                Sql.names(Column.names(columns)),
                                rows,
                                sorting.isEmpty() ? "" : " ORDER BY " + String.join(", ", sorting),
                                request.limit(),
                                request.offset()),
                request.limit());
        boolean isLast =
                !grid.truncated() && !grid.rows().isEmpty() && grid.rows().size() < request.limit();
        return new RowPage(grid, isLast ? request.offset() + grid.rows().size() : engine.count(rows), partial);
    }

    public Profile profile(Map<String, String> filters, boolean exact) {
        String rows = "(SELECT * FROM " + filtered(filters) + ")";
        long total = engine.count(rows + " f");
        long seen = total;
        if (!exact && total > 2 * SAMPLE_ROWS) {
            Scratch sample = engine.materialize(
                    "sample",
                    String.format(
                            Locale.ROOT,
                            "SELECT * FROM (SELECT * FROM %s TABLESAMPLE (%.6f PERCENT)) s WHERE %s",
                            relation,
                            100.0 * SAMPLE_ROWS / total,
                            new Filters(engine).condition(columns, filters)));
            rows = sample.toString();
            seen = sample.rows();
        }
        List<Profile.Entry> entries = new ArrayList<>();
        for (Column column : columns) {
            entries.add(profile(column, rows));
        }
        return new Profile(seen, total, partial, entries);
    }

    private Profile.Entry profile(Column column, String rows) {
        List<Row> top = engine.query("""
                WITH counted AS (
                    SELECT %1$s AS value, count(*) AS times FROM %2$s r WHERE %1$s IS NOT NULL GROUP BY 1
                ), figures AS (
                    SELECT CAST(sum(times) AS BIGINT) AS filled, count(*) AS kinds, min(value) AS low, max(value) AS high FROM counted
                ), commonest AS (
                    SELECT value, times FROM counted ORDER BY times DESC, value LIMIT %3$s
                )
                SELECT filled, kinds, low, high, value, times FROM figures CROSS JOIN commonest ORDER BY times DESC, value""".formatted(Sql.name(column.name()), rows, COMMONEST));
        if (top.isEmpty()) {
            return new Profile.Entry(column, 0, 0, "", "", List.of());
        }
        Row first = top.get(0);
        return new Profile.Entry(
                column,
                first.number(0),
                first.number(1),
                first.text(2),
                first.text(3),
                top.stream()
                        .map(row -> new Profile.Frequency(row.text(4), row.number(5)))
                        .toList());
    }

    private String filtered(Map<String, String> filters) {
        return relation + " r WHERE " + new Filters(engine).condition(columns, filters);
    }
}
