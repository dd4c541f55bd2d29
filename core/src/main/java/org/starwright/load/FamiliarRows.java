package org.starwright.load;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.starwright.dimension.Observations;
import org.starwright.engine.Scratch;
import org.starwright.model.Derivation;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.model.Rows;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.row.Batch;
import org.starwright.row.RunContext;
import org.starwright.row.Screening;
import org.starwright.row.Work;
import org.starwright.source.Familiarity;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.state.ObjectState;
import org.starwright.state.StoredRows;

/**
 * Decides whether a dimension's load may leave out the rows that repeat their members' latest. The members then count as
 * present, and are otherwise treated like those that a file of changes does not name.
 */
final class FamiliarRows {
    private final RunContext context;
    private final Dataset dataset;
    private final ObjectState state;

    FamiliarRows(RunContext context, Dataset dataset, ObjectState state) {
        this.context = context;
        this.dataset = dataset;
        this.state = state;
    }

    /** With {@code leavesOut} false, the rows only get their digests. */
    Optional<Familiarity> familiarity(BooleanSupplier leavesOut) {
        if (!dataset.is(ObjectKind.DIMENSION) || !dataset.isStored() || dataset.hasSnapshots()) {
            return Optional.empty();
        }
        return Optional.of(new Familiarity(
                Triggers.definition(context.catalog(), dataset.name()),
                () -> state.has(Staged.DIGEST) && leavesOut.getAsBoolean() && saysTheSameAgain()
                        ? Optional.of(Observations.digests(context, state))
                        : Optional.empty()));
    }

    /** Whether the same cells always make the same observation, but for what a refresh finds too, and nothing to report. */
    private boolean saysTheSameAgain() {
        return Stream.concat(dataset.key().stream(), Stream.of(Field.WHERE, Field.TIME, Field.DELETED))
                        .noneMatch(dataset::dependsOnOthers)
                && dataset.rows().rules().stream().noneMatch(Rows.Rule::warning)
                && dataset.fields().values().stream().noneMatch(this::readsMoreThanItsRow);
    }

    private boolean readsMoreThanItsRow(Field field) {
        Stream<Located> sql = field.spec().derivation() instanceof Derivation.Expression expression
                ? Stream.of(expression.sql())
                : field.candidates().stream()
                        .flatMap(candidate -> Stream.of(candidate.when(), candidate.where(), candidate.condition()))
                        .filter(Objects::nonNull);
        return sql.anyMatch(
                text -> context.catalog().sql().parse(text, dataset.name()).windowed()
                        || context.engine().parser().isVolatile("SELECT " + text.text() + "\n"));
    }

    /** Whether a row that was left out has another of its key and time, or is now bad. Those are judged as they were sent. */
    boolean areMissed(Batch batch, Scratch bad) {
        return batch.staged()
                .familiar()
                .filter(familiar -> clash(batch, familiar)
                        || (!bad.isEmpty() && context.engine().count(bad + " WHERE NOT " + Work.ARRIVING) > 0))
                .isPresent();
    }

    /** Once the batch is stored, sees that a row which other objects have made bad is judged again when it comes. */
    void forgetBad(Batch batch, Screening.Findings findings) {
        if (findings.bad().isEmpty()
                || !state.has(Staged.DIGEST)
                || dataset.key().stream().anyMatch(dataset::dependsOnOthers)) {
            return;
        }
        String byOthers = Sql.any(
                IntStream.range(0, findings.checks().size())
                        .filter(check -> findings.checks().get(check).waitsForOthers())
                        .boxed()
                        .toList(),
                check -> "_check = " + check);
        Observations.setDigests(context, state, """
                (SELECT %s, CAST(NULL AS BIGINT) AS _digest FROM %s t
                 SEMI JOIN (SELECT * FROM %s w WHERE _row IN (SELECT _row FROM %s WHERE %s)) a ON %s
                 SEMI JOIN %s k ON %s AND k._digest IS NOT NULL)""".formatted(
                        Sql.qualified("t", state.identity),
                        state.tableName(),
                        batch.work().select(dataset.key()),
                        findings.bad(),
                        byOthers,
                        sameKey(batch),
                        state.keptTable(),
                        Sql.equal("k", "t", state.identity)));
    }

    private String sameKey(Batch batch) {
        return Sql.all(
                dataset.key(),
                column -> batch.folded(column, Sql.qualified("t", column))
                        + (dataset.requiredKey().isEmpty() ? " IS NOT DISTINCT FROM " : " = ")
                        + batch.folded(column, Sql.qualified("a", column)));
    }

    private boolean clash(Batch batch, Staged.Familiar familiar) {
        List<String> columns = Stream.concat(
                        dataset.key().stream(), Stream.of(Field.TIME).filter(dataset::has))
                .toList();
        StoredRows stored = context.stored(state);
        String number = Sql.names(state.identity);
        Scratch shared = batch.work()
                .hold(
                        "shared",
                        "SELECT t.%1$s, a.* FROM %2$s t JOIN (SELECT %3$s FROM %4$s a) a ON %5$s ANTI JOIN %6$s u ON u.number = t.%1$s WHERE %7$s"
                                .formatted(
                                        number,
                                        state.tableName(),
                                        Sql.names(columns),
                                        batch.sent(columns),
                                        sameKey(batch),
                                        familiar.others(),
                                        stored.isCurrent()));
        return !shared.isEmpty()
                && (!dataset.has(Field.TIME)
                        || context.engine()
                                        .count("%s a JOIN %s k ON %s AND k._time = a._time"
                                                .formatted(
                                                        shared, state.keptTable(), Sql.equal("k", "a", state.identity)))
                                > 0);
    }
}
