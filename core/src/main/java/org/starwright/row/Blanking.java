package org.starwright.row;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/**
 * Makes some columns null in some of a batch's rows. What identifies, dates, chooses or deletes a row has been computed
 * from the true values, so it stays the row that it was, and no check of a blanked column fails it.
 */
public final class Blanking {
    /** A digest would confirm a guess at the values that it was made of. */
    private static final Set<String> DIGESTS = Set.of(Staged.DIGEST, Work.was(Staged.DIGEST));

    private final Batch batch;
    private final Dataset dataset;
    private final List<Rule> rules;
    private final Work blank;

    /**
     * Rows, and the columns that are null in them.
     *
     * @param rows a condition over the working rows that is never null
     */
    public record Rule(String rows, Set<String> columns) {}

    /** The batch must not have been screened yet. */
    public Blanking(Engine engine, Batch batch, List<Rule> rules) {
        this.batch = batch;
        this.dataset = batch.dataset();
        this.rules = rules;
        Work work = batch.work();
        Map<String, SqlType> types = new LinkedHashMap<>(work.types());
        List<Integer> numbers = IntStream.range(0, rules.size()).boxed().toList();
        numbers.forEach(rule -> types.put(flag(rule), SqlType.BOOLEAN));
        this.blank = new Work(
                engine,
                "(SELECT %s FROM (SELECT *, %s FROM %s w) w)"
                        .formatted(
                                Sql.list(types.keySet(), column -> Sql.as(value(column), column)),
                                Sql.list(numbers, rule -> Sql.as(rules.get(rule).rows(), flag(rule))),
                                work.select(work.types().keySet())),
                types,
                work.size());
    }

    /** The working column that tells whether a rule applies to a row. */
    public static String flag(int rule) {
        return "_blanked_" + rule;
    }

    private List<String> flagsOf(String column) {
        return IntStream.range(0, rules.size())
                .filter(rule -> rules.get(rule).columns().contains(column) || DIGESTS.contains(column))
                .mapToObj(Blanking::flag)
                .toList();
    }

    private String value(String column) {
        if (column.equals(Field.WHERE)) {
            // A value that was blanked before it got here must not turn its row away.
            List<String> tested = dataset.closure(List.of(column)).stream()
                    .filter(read -> batch.work().has(read)
                            && !dataset.has(read)
                            && !flagsOf(read).isEmpty())
                    .toList();
            return "(%s OR %s)"
                    .formatted(
                            column,
                            Sql.any(
                                    tested,
                                    read -> "(%s IS NULL AND %s)"
                                            .formatted(Sql.name(read), Sql.any(flagsOf(read), Sql::name))));
        }
        return flagsOf(column).isEmpty()
                ? Sql.name(column)
                : "CASE WHEN NOT %s THEN %s END".formatted(Sql.any(flagsOf(column), Sql::name), Sql.name(column));
    }

    /** The blanked rows, with their flags. */
    public Work work() {
        return blank;
    }

    /**
     * The batch of the blanked rows.
     *
     * @param staged the batch's staged rows, as messages and rejects may show them
     */
    public Batch batch(RunContext context, Staged staged) {
        for (RowCheck check : batch.work().checks()) {
            List<String> flags = check.reads().stream()
                    .map(read -> read.replaceFirst("^_(computed|failed|ambiguous)_", ""))
                    .flatMap(read -> flagsOf(read).stream())
                    .toList();
            blank.check(check.unless(flags));
        }
        blank.types().keySet().forEach(column -> blank.excuse(column, flagsOf(column)));
        return new Batch(
                context,
                dataset,
                batch.layout(),
                batch.portions(),
                staged,
                blank,
                batch.refresh(),
                batch.before().orElse(null));
    }
}
