package org.starwright.row;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.starwright.engine.Scratch;
import org.starwright.engine.SqlParser;
import org.starwright.model.Derivation;
import org.starwright.plan.Field;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Finds a dimension's past rows for which a mend has changed the answer of {@code deletes}. */
public final class Misjudged {
    private Misjudged() {}

    /**
     * Their {@code _row}, unless there are none. A row counts only if its stored values gave its stored answer, since
     * otherwise they are not the ones that it was judged by.
     *
     * @param wasDeleted holds for the rows that are stored as deletions
     * @param eligible holds for the rows that may be judged again
     * @param reads the working columns that these two conditions read
     */
    public static Optional<Scratch> find(
            RunContext context, Batch batch, String wasDeleted, String eligible, List<String> reads) {
        Work work = batch.work();
        Field field = Objects.requireNonNull(batch.dataset().fields().get(Field.DELETED));
        if (!batch.canRecompute(Field.DELETED)
                || !(field.spec().derivation() instanceof Derivation.Expression expression)) {
            return Optional.empty();
        }
        String subject = batch.dataset().name() + ", " + field.label();
        SqlParser.Expression parsed = context.catalog().sql().parse(expression.sql(), subject);
        if (parsed.windowed() || !parsed.repeatable()) {
            return Optional.empty();
        }
        Map<String, SqlType> tested = Deriver.readTypes(field, work);
        List<String> doubts = doubts(batch);
        List<String> columns = new ArrayList<>(List.of(Field.DELETED));
        Stream.of(reads, doubts, tested.keySet()).forEach(columns::addAll);
        tested.keySet().stream().map(Work::was).filter(work::has).forEach(columns::add);
        String asStored = Sql.list(
                tested.keySet(),
                column -> Sql.as(
                        work.has(Work.was(column))
                                ? context.convert(
                                        Sql.name(Work.was(column)), work.type(Work.was(column)), work.type(column))
                                : Sql.name(column),
                        column));
        Scratch rows = work.hold("misjudged", """
                SELECT _row FROM (
                    SELECT _row, %1$s AS _stored_answer, %2$s FROM %3$s w
                    WHERE %4$s AND %5$s AND coalesce(_deleted, false) <> (%1$s) AND NOT coalesce(%6$s, false)
                ) w WHERE coalesce(%7$s, false) = _stored_answer""".formatted(
                        wasDeleted,
                        asStored,
                        work.select(columns),
                        Work.MENDED,
                        eligible,
                        Sql.any(doubts, Sql::name),
                        context.engine()
                                .dialect()
                                .attempt(Expressions.condition(context.engine(), expression.sql(), tested, subject))));
        return Optional.of(rows).filter(found -> !found.isEmpty());
    }

    /** The flags of the rows in which something that the condition reads is erased or cannot be computed. */
    private static List<String> doubts(Batch batch) {
        Set<String> feeding = batch.dataset().closure(List.of(Field.DELETED));
        return feeding.stream()
                .flatMap(column -> Stream.concat(
                        batch.work().excuses(column).stream(), Stream.of("_failed_" + column, "_ambiguous_" + column)))
                .filter(batch.work()::has)
                .distinct()
                .toList();
    }
}
