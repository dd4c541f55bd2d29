package org.starwright.store;

import java.util.List;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.Validity;
import org.starwright.row.Work;
import org.starwright.sql.Sql;
import org.starwright.state.StoredRows;

/**
 * The rule of {@code missing_within}: a group, such as an order, has just the rows of its latest sending. A sending is
 * the group's rows in one file, unless that file has one key at several times, and so holds a sending for each time.
 */
final class Sendings {
    private final MergeRows rows;
    private final Work work;
    private final List<String> key;
    private final List<String> group;
    private final List<String> columns;
    private final List<String> ranks;

    /** Each arriving group, with {@code _current} telling whether its latest sending is no older than the stored rows. */
    private final Scratch latest;

    /** The keys in the sendings that are current. */
    private final Scratch members;

    Sendings(Batch batch, MergeRows rows, List<String> group) {
        this.rows = rows;
        this.work = batch.work();
        this.key = batch.dataset().key();
        this.group = group;
        this.columns = Stream.concat(key.stream(), group.stream()).distinct().toList();
        this.ranks = rows.precedence().stream()
                .filter(rank -> !rank.equals(StoredRows.LOAD))
                .toList();
        String sent = "(SELECT * FROM %s w WHERE %s IS NOT NULL)".formatted(rows.sent(columns), Work.ORDINAL);
        String time = rows.isTimed() ? Field.TIME : Validity.BEGINNING;
        String newestFirst = "PARTITION BY %s ORDER BY %s"
                .formatted(Sql.names(group), Sql.list(ranks, rank -> rank + " DESC NULLS LAST"));
        this.latest = work.hold("sendings", """
                WITH keys AS (
                    SELECT %1$s, _batch, max(%2$s) AS _time, min(%2$s) < max(%2$s) AS _is_log FROM %3$s w GROUP BY %1$s, _batch
                ), sendings AS (
                    SELECT %4$s, _batch, max(_time) AS _time, bool_or(_is_log) AS _is_log FROM keys GROUP BY %4$s, _batch
                ), arriving AS (
                    SELECT *, row_number() OVER (%5$s) AS _place FROM sendings
                ), stored AS (
                    SELECT *, row_number() OVER (%5$s) AS _place FROM (SELECT s.* FROM %6$s s SEMI JOIN sendings a ON %7$s) s
                )
                SELECT a.*, %8$s AS _current
                FROM (SELECT * FROM arriving WHERE _place = 1) a LEFT JOIN (SELECT * FROM stored WHERE _place = 1) s ON %7$s""".formatted(
                        Sql.names(columns),
                        time,
                        sent,
                        Sql.names(group),
                        newestFirst,
                        rows.stored(group),
                        Sql.equal("a", "s", group),
                        MergeRows.atLeast("a", "s", ranks)));
        this.members = work.hold(
                "members",
                "SELECT %s FROM %s a JOIN %s l ON %s AND a._batch = l._batch WHERE l._current%s"
                        .formatted(
                                Sql.qualified("a", key),
                                sent,
                                latest,
                                Sql.equal("a", "l", group),
                                rows.isTimed() ? " AND (NOT l._is_log OR a._time = l._time)" : ""));
    }

    /** The arriving rows that their group's latest sending lacks. */
    Scratch barred() {
        return work.hold("barred", """
                WITH outside AS (
                    SELECT a.*, l._current FROM %1$s a JOIN %2$s l ON %3$s ANTI JOIN %4$s m ON %5$s
                )
                SELECT _row FROM outside WHERE _current
                UNION ALL
                SELECT _row FROM outside a ANTI JOIN %6$s m ON %5$s WHERE NOT _current""".formatted(
                        rows.valid(Work.ARRIVING, columns, List.of()),
                        latest,
                        Sql.equal("a", "l", group),
                        members,
                        Sql.equal("a", "m", key),
                        rows.stored(key)));
    }

    /** A SELECT of the identities of the stored rows that a current sending lacks. */
    String dropped() {
        return "SELECT %s FROM %s s JOIN %s l ON %s AND l._current ANTI JOIN %s m ON %s"
                .formatted(
                        rows.identity("s"),
                        rows.stored(columns),
                        latest,
                        Sql.equal("s", "l", group),
                        members,
                        Sql.equal("s", "m", key));
    }
}
