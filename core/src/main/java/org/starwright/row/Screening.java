package org.starwright.row;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Scratch;
import org.starwright.model.ColumnSpec;
import org.starwright.model.Located;
import org.starwright.model.ObjectKind;
import org.starwright.model.Rows;
import org.starwright.plan.Dataset;
import org.starwright.plan.Field;
import org.starwright.source.Staged;
import org.starwright.sql.Sql;
import org.starwright.sql.SqlType;

/** Finds a batch's filtered, bad and repeated rows, and leaves the valid ones. */
public final class Screening {
    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Dataset dataset;
    private final Work work;
    private final List<RowCheck> checks = new ArrayList<>();

    /**
     * What was found.
     *
     * @param bad the bad rows as {@code _row}, {@code _origin}, {@code _check} and {@code _value}; a check of -1 is a
     *     misfit, whose value is the index of its input
     * @param warned the valid rows that fail a warning's rule, in the same form
     */
    public record Findings(
            Scratch bad, @Nullable Scratch warned, List<RowCheck> checks, long filtered, long repeated) {}

    public Screening(RunContext context, Batch batch) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.dataset = batch.dataset();
        this.work = batch.work();
    }

    /** The rows that a test is put to: stored ones too, if all that it reads has been kept. */
    static String appliesTo(Batch batch, String column) {
        return batch.refresh().rows()
                        && batch.canRecompute(column)
                        && !batch.dataset().is(ObjectKind.DIMENSION)
                ? "true"
                : batch.refresh().rows() && batch.canRecompute(column) && !column.equals(Field.WHERE)
                        ? "NOT " + Work.MENDED
                        : Work.ARRIVING;
    }

    /** Holds for the rows that {@code where} turns away. A row is not filtered on a value that could not be read. */
    public static String filteredOut(Batch batch) {
        Set<String> filtering = batch.dataset().closure(List.of(Field.WHERE));
        long inputs = batch.staged().columns().stream()
                .filter(column -> filtering.contains(column.name()))
                .count();
        return "%s AND NOT coalesce(%s, false) AND coalesce(%s >= %s, true) AND NOT coalesce(%s, false)"
                .formatted(
                        appliesTo(batch, Field.WHERE),
                        Field.WHERE,
                        Staged.MISFIT,
                        inputs,
                        Sql.any(failures(batch), Sql::name));
    }

    /** The working columns that {@link #filteredOut} reads. */
    public static List<String> filterReads(Batch batch) {
        return Stream.concat(Stream.of(Field.WHERE, Staged.MISFIT), failures(batch).stream())
                .toList();
    }

    private static List<String> failures(Batch batch) {
        return batch.dataset().closure(List.of(Field.WHERE)).stream()
                .flatMap(column -> Stream.of("_failed_" + column, "_ambiguous_" + column))
                .filter(batch.work()::has)
                .toList();
    }

    public Findings run() {
        long filtered = 0;
        if (work.has(Field.WHERE)) {
            filtered = engine.count("%s w WHERE %s AND %s"
                    .formatted(work.select(filterReads(batch)), Work.ARRIVING, filteredOut(batch)));
            if (filtered > 0 || batch.refresh().rows()) {
                batch.exclude(filteredOut(batch), filterReads(batch));
            }
        }
        batch.markSent();
        addChecks();
        Scratch bad = failing(false);
        batch.exclude(bad);
        long repeated = batch.staged().familiar().map(Staged.Familiar::repeated).orElse(0L);
        Repeats repeats = new Repeats(batch);
        if (repeats.exist()) {
            Scratch shared = repeats.classify();
            repeated += engine.count(shared + " WHERE _superseded AND NOT _conflicts");
            batch.markRepeated(shared);
            checks.add(repeats.conflict());
            bad = work.hold(
                    "bad",
                    "SELECT * FROM %s UNION ALL SELECT _row, _origin, %s, %s FROM %s w WHERE _row IN (SELECT _row FROM %s WHERE _conflicts)"
                            .formatted(
                                    bad,
                                    checks.size() - 1,
                                    shown(repeats.conflict()),
                                    work.select(dataset.key()),
                                    shared));
            batch.exclude(work.hold("repeated", "SELECT _row FROM " + shared + " WHERE _superseded OR _conflicts"));
        }
        return new Findings(
                bad, checks.stream().anyMatch(RowCheck::warning) ? failing(true) : null, checks, filtered, repeated);
    }

    private void addChecks() {
        // A row that deletes may carry nothing but its key and time.
        String stays = work.has(Field.DELETED)
                ? " AND NOT (%s AND coalesce(%s, false))".formatted(Work.ARRIVING, Field.DELETED)
                : "";
        List<String> staysReads = work.has(Field.DELETED) ? List.of(Field.DELETED) : List.of();
        checks.addAll(work.checks());
        for (String column : dataset.requiredKey()) {
            checks.add(missing(
                    column,
                    column,
                    Work.ARRIVING,
                    List.of(),
                    "is empty, and is part of the key",
                    "Give the row its key, or leave such rows out with 'where'."));
        }
        for (String time : Stream.of(Field.TIME).filter(work::has).toList()) {
            Field field = Objects.requireNonNull(dataset.fields().get(time));
            String column = field.reads().size() == 1 ? field.reads().get(0).text() : field.label();
            checks.add(missing(
                    time,
                    column,
                    Work.ARRIVING,
                    List.of(),
                    "is empty, so " + field.label() + " gives no time",
                    "Give the row a time, as coalesce(updated_at, created_at) does."));
            checks.add(RowCheck.error(
                    "%s AND %s >= %s".formatted(Work.ARRIVING, time, Validity.END),
                    List.of(),
                    column,
                    List.of(time),
                    "lies at or past the end of time, 9999-12-31",
                    "Mend the time that " + field.label() + " gives.",
                    false));
        }
        for (ColumnSpec spec : dataset.rows().columns()) {
            String column = spec.name().text();
            if (spec.required()) {
                checks.add(missing(
                                column,
                                column,
                                appliesTo(batch, column) + stays,
                                staysReads,
                                "is empty, and is required",
                                "Give the row a value, or the column a 'default'.")
                        .unless(work.excuses(column)));
            }
        }
        for (int i = 0; i < dataset.rows().rules().size(); i++) {
            Rows.Rule rule = dataset.rows().rules().get(i);
            String column = Field.rule(i);
            List<String> reads = Located.texts(
                    Objects.requireNonNull(dataset.fields().get(column)).reads());
            checks.add(new RowCheck(
                    "%s%s AND NOT %s"
                            .formatted(rule.warning() ? Work.ARRIVING : appliesTo(batch, column), stays, column),
                    Stream.of(List.of(column), reads, staysReads)
                            .flatMap(List::stream)
                            .collect(Collectors.toCollection(LinkedHashSet::new)),
                    String.join(", ", reads),
                    reads,
                    (rule.message() == null ? "" : rule.message() + ": ") + "fails the rule \""
                            + rule.check().text() + "\"",
                    "Mend the row, or give the rule severity: warning to keep it.",
                    rule.warning(),
                    dataset.dependsOnOthers(column)));
        }
    }

    private RowCheck missing(String column, String label, String rows, List<String> reads, String reason, String mend) {
        return RowCheck.error(
                "%s AND %s IS NULL".formatted(rows, Sql.name(column)),
                reads,
                label,
                List.of(column),
                reason,
                mend,
                dataset.dependsOnOthers(column));
    }

    /** Each bad row with its first error, or each failed warning. */
    private Scratch failing(boolean warnings) {
        List<Integer> chosen = IntStream.range(0, checks.size())
                .filter(i -> checks.get(i).warning() == warnings)
                .boxed()
                .toList();
        List<String> reads = Stream.concat(
                        Stream.of(Staged.MISFIT), chosen.stream().flatMap(i -> checks.get(i).reads().stream()))
                .toList();
        String rows = batch.valid("true", reads);
        if (warnings) {
            return work.hold(
                    "warned",
                    chosen.stream()
                            .map(i -> "SELECT _row, _origin, %s AS _check, %s AS _value FROM %s w WHERE %s"
                                    .formatted(
                                            i,
                                            shown(checks.get(i)),
                                            rows,
                                            checks.get(i).condition()))
                            .collect(Collectors.joining(" UNION ALL ")));
        }
        return work.hold("bad", """
                SELECT _row, _origin, _check, CASE _check WHEN -1 THEN CAST(_misfit AS STRING) %s END AS _value
                FROM (SELECT *, CASE WHEN _misfit IS NOT NULL THEN -1 %s END AS _check FROM %s w) w
                WHERE _check IS NOT NULL""".formatted(
                        chosen.stream()
                                .map(i -> "WHEN " + i + " THEN " + shown(checks.get(i)))
                                .collect(Collectors.joining(" ")),
                        chosen.stream()
                                .map(i -> "WHEN " + checks.get(i).condition() + " THEN " + i)
                                .collect(Collectors.joining(" ")),
                        rows));
    }

    private String shown(RowCheck check) {
        List<String> texts = check.shown().stream()
                .map(column -> context.convert(Sql.name(column), work.type(column), SqlType.TEXT))
                .toList();
        return texts.isEmpty()
                ? Sql.cast("NULL", SqlType.TEXT)
                : texts.size() == 1
                        ? texts.get(0)
                        : texts.stream()
                                .map(text -> "coalesce(" + text + ", '')")
                                .collect(Collectors.joining(" || ', ' || "));
    }
}
