package org.starwright.load;

import java.util.List;
import org.starwright.engine.Engine;
import org.starwright.engine.RowSink;
import org.starwright.sql.Sql;

/**
 * A request to look at an object's raw or valid rows in place of storing them.
 *
 * @param hasty whether the head of a large source may do
 */
public record Preview(String object, boolean raw, boolean hasty, Viewer viewer) {
    /** No more rows than this are taken from a source's head. */
    public static final int MOST_ROWS_FROM_HEAD = 1000;

    /** Looks at the rows while the engine has them. */
    public interface Viewer {
        /** Returns false if these are a head that does not do. The whole source is then shown. */
        boolean view(Engine engine, Rows rows);
    }

    /**
     * Where the rows are.
     *
     * @param relation has the columns, and whatever the order names
     * @param order SQL for the source's order; empty if the rows lie in it
     * @param isHead whether they come from only the first rows of the source
     */
    public record Rows(String relation, List<String> columns, List<String> order, boolean isHead) {}

    /** Streams the first rows. */
    public Preview(String object, boolean raw, long limit, RowSink sink) {
        this(object, raw, limit <= MOST_ROWS_FROM_HEAD, (engine, rows) -> stream(engine, rows, limit, sink));
    }

    private static boolean stream(Engine engine, Rows rows, long limit, RowSink sink) {
        if (rows.isHead() && engine.count(rows.relation() + " r") < limit) {
            return false;
        }
        engine.stream(
                "SELECT %s FROM %s r%s%s"
                        .formatted(
                                Sql.names(rows.columns()),
                                rows.relation(),
                                rows.order().isEmpty() ? "" : " ORDER BY " + String.join(", ", rows.order()),
                                limit == Long.MAX_VALUE ? "" : " LIMIT " + limit),
                sink);
        return true;
    }

    /** The model's object, of which a dictionary's translation is a part. */
    String owner() {
        return object.replaceFirst("\\..*", "");
    }
}
