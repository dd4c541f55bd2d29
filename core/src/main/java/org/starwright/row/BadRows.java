package org.starwright.row;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.StarwrightException;
import org.starwright.model.Rows;
import org.starwright.plan.Field;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.state.LoadedFile;

/** Stops the run for a batch's bad rows or, where the model tolerates them, sets them aside. */
public final class BadRows {
    private static final int LISTED = 20;

    private final RunContext context;
    private final Engine engine;
    private final Batch batch;
    private final Screening.Findings findings;
    private final Staged staged;

    public BadRows(RunContext context, Batch batch, Screening.Findings findings) {
        this.context = context;
        this.engine = context.engine();
        this.batch = batch;
        this.findings = findings;
        this.staged = batch.staged();
    }

    private long known(ToLongFunction<LoadedFile> count) {
        return batch.portions().stream()
                .filter(portion -> portion.reading() == Portion.Reading.GROWN)
                .map(Portion::file)
                .mapToLong(count)
                .sum();
    }

    private long unparsedCount() {
        return Math.max(0, staged.unparsedCount() - known(LoadedFile::unparsed));
    }

    /** The number of rows that the run read. */
    public long rowsRead() {
        return Math.max(0, staged.rows().rows() - known(LoadedFile::rows)) + unparsedCount();
    }

    /** The number of them that are bad. */
    public long rejected() {
        return unparsedCount()
                + (findings.bad().isEmpty() ? 0 : engine.count(findings.bad() + " WHERE " + Work.ARRIVING));
    }

    /**
     * Throws unless the bad rows are within the model's tolerance.
     *
     * @param setAsideBefore how many rows of the files that are read again were set aside by earlier runs
     */
    public void enforceTolerance(long setAsideBefore) {
        Rows.Tolerance tolerance = batch.dataset().rows().tolerance();
        // Retried rows come last, and have been tolerated once already.
        long sourceRows = IntStream.range(0, batch.portions().size())
                .filter(i -> batch.portions().get(i).reading() != Portion.Reading.RETRIED)
                .mapToLong(staged.partSizes()::get)
                .sum();
        String fresh = "(_row <= %s OR NOT %s)".formatted(sourceRows, Work.ARRIVING);
        long count =
                unparsedCount() + (findings.bad().isEmpty() ? 0 : engine.count(findings.bad() + " WHERE " + fresh));
        boolean tolerant = tolerance.amount().signum() > 0;
        if (count <= (tolerant ? tolerance.allowed(rowsRead()) + (tolerance.percent() ? 0 : setAsideBefore) : 0)) {
            return;
        }
        List<BadRow> listed = first(fresh);
        String problem = "%s has %s bad %s%s:\n"
                        .formatted(
                                batch.dataset().name(),
                                count,
                                count == 1 ? "row" : "rows",
                                tolerant ? ", more than tolerate: " + tolerance + " allows" : "")
                + listed.stream().map(row -> "  " + row.sentence()).collect(Collectors.joining("\n"))
                + (count > listed.size() ? "\n  and " + (count - listed.size()) + " more" : "");
        String mends = listed.stream()
                .map(BadRow::mend)
                .filter(mend -> !mend.isEmpty())
                .distinct()
                .map(mend -> mend + "\n")
                .collect(Collectors.joining());
        throw StarwrightException.data(
                null,
                problem,
                mends
                        + "To load the other rows and list these in audit.rejects, give %s (%s) tolerate: %s. Nothing was changed."
                                .formatted(
                                        batch.dataset().name(), batch.dataset().position(), count));
    }

    /** The first bad rows, of those that could not be parsed and those that meet the condition. */
    private List<BadRow> first(String condition) {
        List<BadRow> first = new ArrayList<>(locate(engine.query(
                "SELECT * FROM %s WHERE %s ORDER BY _row LIMIT %s".formatted(findings.bad(), condition, LISTED))));
        first.addAll(unparsed(LISTED));
        first.sort(Comparator.comparing((BadRow row) ->
                        row.raw() == null ? Integer.MAX_VALUE : row.raw().part())
                .thenComparing(row -> row.position().line()));
        return first.subList(0, Math.min(LISTED, first.size()));
    }

    /** Tells a preview's reader of the rows that it does not show, and of doubtful ones that it does. */
    public void warnOfHidden() {
        warnOfDoubts();
        long count = rejected();
        if (count > 0) {
            context.warn("%s: bad rows that are not shown: %s. The first is %s"
                    .formatted(
                            batch.dataset().name(),
                            count,
                            first(Work.ARRIVING).get(0).sentence()));
        }
    }

    private void warnOfDoubts() {
        staged.doubts(batch.dataset().has(Field.WHERE)).forEach(context::warn);
    }

    /** Lists the bad rows and warnings in the audit table, and keeps the bad ones for another try. */
    public void record(Rejects rejects) {
        warnOfDoubts();
        Rejects.Entries entries = rejects.entries(batch.portions());
        if (unparsedCount() > 0) {
            rejects.add(staged.quoteUnparsed(
                    unparsedBefore(),
                    Rejects.ENTRIES,
                    (reason, row) -> entries.of(BadRow.unparsed(Objects.requireNonNull(row), reason))));
        }
        list(findings.bad(), rejects, entries);
        long bad = unparsedCount() + findings.bad().rows();
        if (bad > 0) {
            List<BadRow> unparsed = unparsed(1);
            warn(
                    "bad rows set aside in audit.rejects",
                    bad,
                    unparsed.isEmpty() ? firstOf(findings.bad()) : unparsed.get(0));
        }
        Scratch warned = findings.warned();
        if (warned != null && !warned.isEmpty()) {
            list(warned, rejects, entries);
            warn("rows kept with a warning, listed in audit.rejects", warned.rows(), firstOf(warned));
        }
    }

    private void list(Scratch found, Rejects rejects, Rejects.Entries entries) {
        if (!found.isEmpty()) {
            Diagnosis diagnosis = Diagnosis.of(batch, findings);
            rejects.add(staged.quote(
                    found, Rejects.ENTRIES, (finding, raw) -> entries.of(diagnosis.explain(finding, raw))));
        }
    }

    private void warn(String what, long count, BadRow first) {
        context.warn("%s: %s: %s. The first is %s".formatted(batch.dataset().name(), what, count, first.sentence()));
    }

    private BadRow firstOf(Scratch found) {
        return locate(engine.query("SELECT * FROM " + found + " ORDER BY _row, _check LIMIT 1"))
                .get(0);
    }

    /** How many rows at each portion's start an earlier run could not parse. */
    private List<Long> unparsedBefore() {
        return batch.portions().stream()
                .map(portion -> portion.reading() == Portion.Reading.GROWN
                        ? portion.file().unparsed()
                        : 0)
                .toList();
    }

    /** At least that many of the first rows that could not be parsed, if there are as many. */
    private List<BadRow> unparsed(int wanted) {
        List<BadRow> first = new ArrayList<>();
        if (unparsedCount() > 0) {
            List<Long> before = unparsedBefore();
            long[] seen = new long[before.size()];
            staged.unparsed(wanted + known(LoadedFile::unparsed), (row, reason) -> {
                if (++seen[row.part()] > before.get(row.part())) {
                    first.add(BadRow.unparsed(row, reason));
                }
            });
        }
        return first;
    }

    private List<BadRow> locate(List<Row> found) {
        Map<Long, RawRow> raw = new HashMap<>();
        long[] arriving = found.stream()
                .filter(row -> row.number(1) == 0)
                .mapToLong(row -> row.number(0))
                .distinct()
                .toArray();
        if (arriving.length > 0) {
            staged.locate(arriving, raw::put);
        }
        Diagnosis diagnosis = Diagnosis.of(batch, findings);
        return found.stream()
                .map(row -> diagnosis.explain(row, raw.get(row.number(0))))
                .toList();
    }
}
