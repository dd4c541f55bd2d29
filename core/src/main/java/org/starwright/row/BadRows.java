package org.starwright.row;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.error.Position;
import org.starwright.error.StarwrightException;
import org.starwright.model.Rows;
import org.starwright.plan.Field;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.state.LoadedFile;

/** Stops the run for a batch's bad rows or, where the model tolerates them, sets them aside. */
public final class BadRows {
    private static final int LISTED = 20;

    /** How many rows are located at a time, which bounds the memory that they take. */
    private static final int CHUNK = 100_000;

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
        unparsed(LISTED, first::add);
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
        String name = batch.dataset().name();
        warnOfDoubts();
        List<BadRow> pending = new ArrayList<>();
        unparsed(Long.MAX_VALUE, pending::add);
        rejects.add(pending, batch.portions());
        for (Scratch rows :
                findings.warned() == null ? List.of(findings.bad()) : List.of(findings.bad(), findings.warned())) {
            for (long done = 0; done < rows.rows(); done += CHUNK) {
                List<BadRow> located = locate(engine.query(
                        "SELECT * FROM %s ORDER BY _row, _check LIMIT %s OFFSET %s".formatted(rows, CHUNK, done)));
                rejects.add(located, batch.portions());
                if (done == 0) {
                    pending.add(located.get(0));
                }
            }
        }
        long bad = unparsedCount() + findings.bad().rows();
        long warned = findings.warned() == null ? 0 : findings.warned().rows();
        pending.stream()
                .filter(row -> !row.warning())
                .findFirst()
                .ifPresent(row -> context.warn("%s: bad rows set aside in audit.rejects: %s. The first is %s"
                        .formatted(name, bad, row.sentence())));
        pending.stream()
                .filter(BadRow::warning)
                .findFirst()
                .ifPresent(
                        row -> context.warn("%s: rows kept with a warning, listed in audit.rejects: %s. The first is %s"
                                .formatted(name, warned, row.sentence())));
    }

    private void unparsed(long limit, Consumer<BadRow> sink) {
        if (unparsedCount() == 0) {
            return;
        }
        long[] seen = new long[batch.portions().size()];
        staged.unparsed(limit == Long.MAX_VALUE ? limit : limit + known(LoadedFile::unparsed), (row, reason) -> {
            Portion portion = batch.portions().get(row.part());
            if (++seen[row.part()] > portion.file().unparsed() || portion.reading() != Portion.Reading.GROWN) {
                sink.accept(new BadRow(row, row.position(), null, null, reason, "", false, false));
            }
        });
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
        return found.stream().map(row -> explain(row, raw.get(row.number(0)))).toList();
    }

    private BadRow explain(Row found, @Nullable RawRow raw) {
        int index = (int) found.number(2);
        if (index < 0 && raw != null) {
            int input = Integer.parseInt(found.text(3));
            String name = staged.columns().get(input).name();
            String source = batch.layout().sourceOf(name).orElse(name);
            return new BadRow(
                    raw,
                    raw.position(),
                    name.startsWith("_") ? source : name,
                    raw.cells().get(source),
                    staged.explainMisfit(raw, input),
                    "",
                    false,
                    false);
        }
        RowCheck check = findings.checks().get(index);
        return new BadRow(
                raw,
                raw == null ? new Position("a stored row of " + batch.dataset().table(), 0) : raw.position(),
                check.column(),
                found.get(3) == null ? null : found.text(3),
                check.reason(),
                check.mend(),
                check.warning(),
                check.waitsForOthers());
    }
}
