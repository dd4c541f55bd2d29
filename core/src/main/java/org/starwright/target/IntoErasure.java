package org.starwright.target;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;
import org.starwright.target.IntoShape.Pair;

/** Blanks erased values in a table that keeps rows which the object has since changed or dropped. */
final class IntoErasure {
    private final Engine engine;
    private final IntoShape shape;
    private final IntoStatements table;
    private final List<DueBlank> due;
    private final List<String> sent;

    IntoErasure(Engine engine, IntoShape shape, IntoStatements table, List<DueBlank> due) {
        this.engine = engine;
        this.shape = shape;
        this.table = table;
        this.due = due;
        this.sent = shape.columns();
    }

    boolean isDue() {
        return !due.isEmpty();
    }

    /**
     * Blanks the member's rows in place, so that the table's other columns stay. Returns how many lost a value.
     *
     * @param renaming is given the rows that are matched by a blanked column, and what those columns are
     */
    long blank(BiConsumer<Scratch, List<String>> renaming) {
        Map<List<String>, List<DueBlank>> byValues =
                due.stream().filter(blank -> !blank.digests().isEmpty()).collect(Collectors.groupingBy(this::blanked));
        long rows = 0;
        for (Map.Entry<List<String>, List<DueBlank>> group : byValues.entrySet()) {
            List<String> match = shape.matched();
            Scratch digests = engine.upload(
                    "digests",
                    match.stream()
                            .map(column -> new Column(column, SqlType.TEXT))
                            .toList(),
                    group.getValue().stream()
                            .map(blank -> new Row(match.stream()
                                    .<@Nullable Object>map(blank.digests()::get)
                                    .toList()))
                            .iterator());
            rows += blank(
                    group.getKey(),
                    match,
                    renaming,
                    "SEMI JOIN %s d ON %s"
                            .formatted(
                                    digests,
                                    Sql.all(
                                            shape.pairs(match),
                                            pair -> DueBlank.digest(asOwn(pair)) + " IS NOT DISTINCT FROM "
                                                    + Sql.qualified(
                                                            "d", pair.own().name()))));
        }
        for (DueBlank blank : due) {
            if (findsByKey(blank)) {
                rows += blank(
                        blanked(blank),
                        blank.by(),
                        renaming,
                        "SEMI JOIN (SELECT * FROM (SELECT %s FROM held h) o WHERE %s) k ON %s"
                                .formatted(
                                        Sql.list(
                                                shape.pairs(blank.by()),
                                                pair -> Sql.as(
                                                        asOwn(pair), pair.own().name())),
                                        blank.condition(),
                                        Sql.all(
                                                shape.pairs(blank.by()),
                                                pair -> asOwn(pair) + " = "
                                                        + Sql.qualified(
                                                                "k", pair.own().name()))));
            }
        }
        return rows;
    }

    private long blank(
            List<String> columns, List<String> match, BiConsumer<Scratch, List<String>> renaming, String choice) {
        if (columns.isEmpty()) {
            return 0;
        }
        Scratch held = table.read();
        Scratch rows = engine.materialize(
                "erased",
                "WITH held AS (SELECT * FROM %s) SELECT h.* FROM held h %s WHERE %s"
                        .formatted(
                                held, choice, Sql.any(columns, column -> Sql.qualified("h", column) + " IS NOT NULL")));
        table.blank(columns, match, rows);
        if (!Collections.disjoint(columns, shape.matched())) {
            renaming.accept(rows, columns);
        }
        engine.release(held);
        return rows.rows();
    }

    private static String asOwn(Pair pair) {
        return "TRY_"
                + Sql.cast(Sql.qualified("h", pair.own().name()), pair.own().type());
    }

    private List<String> blanked(DueBlank blank) {
        return sent.stream().filter(blank.columns()::contains).toList();
    }

    private boolean findsByKey(DueBlank blank) {
        return !blank.by().isEmpty() && sent.containsAll(blank.by());
    }

    /** What the user must see to: rows that are not as the object has them, and that do not say whose they are. */
    Optional<String> remains(Scratch wanted) {
        List<String> unsure = due.stream()
                .flatMap(blank -> blanked(blank).stream())
                .distinct()
                .filter(column -> due.stream()
                        .noneMatch(blank -> findsByKey(blank) && blank.columns().contains(column)))
                .toList();
        if (unsure.isEmpty()) {
            return Optional.empty();
        }
        Scratch held = table.read();
        long rows = engine.count("(SELECT * FROM %s EXCEPT ALL SELECT * FROM %s) d WHERE %s"
                .formatted(held, wanted, Sql.any(unsure, column -> Sql.name(column) + " IS NOT NULL")));
        engine.release(held);
        return Optional.of(rows)
                .filter(count -> count > 0)
                .map(count ->
                        "erased values may remain in %s, in %s of its rows that the warehouse does not have and that lack the member's key. Remove them there."
                                .formatted(
                                        Sql.list(
                                                shape.pairs(unsure),
                                                pair -> pair.declared().name()),
                                        count));
    }
}
