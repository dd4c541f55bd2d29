package org.starwright.connectors.postgresql;

import java.util.List;
import java.util.Objects;
import java.util.function.LongToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.starwright.database.Selection;
import org.starwright.database.Session;

/** Divides a table by the blocks that hold its rows, which needs neither a key nor an index. */
final class BlockRanges {
    /** An earlier server reads the whole table for each range. */
    private static final int FIRST_VERSION = 14;

    private static final int ROW_HEADER_BYTES = 24;
    private static final Pattern ESTIMATE = Pattern.compile("rows=(\\d{1,15}) width=(\\d+)");

    private BlockRanges() {}

    static List<String> of(Session session, Selection selection, LongToIntFunction shares) {
        if (session.call(connection -> connection.getMetaData().getDatabaseMajorVersion()) < FIRST_VERSION) {
            return List.of();
        }
        int wanted = shares.applyAsInt(bytes(session, selection));
        long blocks = wanted < 2 ? 0 : blocks(session, Objects.requireNonNull(selection.table()));
        long count = Math.min(wanted, blocks);
        // The last range is open, so no size that was misjudged loses a row.
        return count < 2
                ? List.of()
                : LongStream.range(0, count)
                        .mapToObj(range -> "ctid >= '(%s,0)'".formatted(blocks * range / count)
                                + (range == count - 1
                                        ? ""
                                        : " AND ctid < '(%s,0)'".formatted(blocks * (range + 1) / count)))
                        .toList();
    }

    /**
     * The planner's estimate, so that a night's few rows of a large table are read in one piece. Planning also locks the
     * table against what would move its rows, such as VACUUM FULL, until the session ends.
     */
    private static long bytes(Session session, Selection selection) {
        Matcher plan = ESTIMATE.matcher(session.texts(
                        "EXPLAIN " + selection.query(), selection.parameters().toArray())
                .get(0)
                .get(0));
        return plan.find() ? Long.parseLong(plan.group(1)) * (ROW_HEADER_BYTES + Long.parseLong(plan.group(2))) : 0;
    }

    /** Those of the table or its largest partition. It is 0 unless all its rows lie in ordinary blocks, as a view's do not. */
    private static long blocks(Session session, String table) {
        return Long.parseLong(session.texts("""
                SELECT CASE WHEN bool_and(c.relkind = 'p' OR (a.amname IS NOT DISTINCT FROM 'heap' AND NOT c.relhassubclass))
                    THEN max(pg_relation_size(c.oid)) / current_setting('block_size')::bigint ELSE 0 END
                FROM pg_class c LEFT JOIN pg_am a ON a.oid = c.relam
                WHERE c.oid = ?::regclass OR c.oid IN (SELECT relid FROM pg_partition_tree(?::regclass))""", table, table).get(0).get(0));
    }
}
