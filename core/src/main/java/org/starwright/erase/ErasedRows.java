package org.starwright.erase;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.row.Batch;
import org.starwright.row.Blanking;
import org.starwright.row.Work;
import org.starwright.source.Memory;
import org.starwright.source.RawRow;
import org.starwright.source.Staged;
import org.starwright.sql.Column;

/** Staged rows that show no erased value when they are quoted, in a message or among the rejects. */
final class ErasedRows implements Staged {
    private final Engine engine;
    private final Batch batch;
    private final Staged staged;
    private final Work flagged;
    private final List<List<Mark>> groups;

    /** @param groups the marks behind each of the working rows' flags */
    ErasedRows(Engine engine, Batch batch, Work flagged, List<List<Mark>> groups) {
        this.engine = engine;
        this.batch = batch;
        this.staged = batch.staged();
        this.flagged = flagged;
        this.groups = groups;
    }

    /** The source columns that are erased, for each staged row that has any. */
    private Map<Long, Set<String>> erased() {
        Map<Long, Set<String>> erased = new HashMap<>();
        for (int group = 0; group < groups.size(); group++) {
            Set<String> cells = Lineage.sourceColumns(
                    batch.dataset(), groups.get(group).get(0).columns());
            String flag = Blanking.flag(group);
            engine.stream(
                    "SELECT _row FROM %s w WHERE %s AND %s"
                            .formatted(flagged.select(List.of(flag)), Work.ARRIVING, flag),
                    row -> erased.computeIfAbsent(row.number(0), absent -> new HashSet<>())
                            .addAll(cells));
        }
        return erased;
    }

    private List<Mark.Member> members() {
        return groups.stream().flatMap(List::stream).map(Mark::member).toList();
    }

    private static RawRow without(RawRow row, @Nullable Set<String> erased) {
        Map<String, String> cells = new LinkedHashMap<>(row.cells());
        return erased != null && cells.keySet().removeAll(erased) ? withheld(row, cells) : row;
    }

    /** Whose an unparsed row is cannot be told for sure, so any that has the key in it is not shown. */
    private static RawRow unlessAbout(RawRow row, List<Mark.Member> members) {
        return members.stream().anyMatch(member -> member.isMentionedIn(row.text())) ? withheld(row, Map.of()) : row;
    }

    private static RawRow withheld(RawRow row, Map<String, String> cells) {
        return new RawRow(row.part(), row.ordinal(), row.position(), cells, Mentions.ERASED);
    }

    @Override
    public void locate(long[] rows, BiConsumer<Long, RawRow> sink) {
        Map<Long, Set<String>> erased = erased();
        staged.locate(rows, (number, row) -> sink.accept(number, without(row, erased.get(number))));
    }

    @Override
    public List<Scratch> quote(Scratch findings, List<Column> columns, Quoter<Row> quoter) {
        Map<Long, Set<String>> erased = erased();
        return staged.quote(
                findings,
                columns,
                (finding, row) ->
                        quoter.quote(finding, row == null ? null : without(row, erased.get(finding.number(0)))));
    }

    @Override
    public void unparsed(long limit, BiConsumer<RawRow, String> sink) {
        staged.unparsed(limit, (row, reason) -> sink.accept(unlessAbout(row, members()), reason));
    }

    @Override
    public List<Scratch> quoteUnparsed(List<Long> skipped, List<Column> columns, Quoter<String> quoter) {
        List<Mark.Member> members = members();
        return staged.quoteUnparsed(
                skipped,
                columns,
                (reason, row) -> quoter.quote(reason, unlessAbout(Objects.requireNonNull(row), members)));
    }

    @Override
    public Misfits misfits() {
        Misfits usual = staged.misfits();
        List<String> sources = columns().stream()
                .map(column -> batch.layout().sourceOf(column.name()).orElse(""))
                .toList();
        return (row, input) -> row.cells().containsKey(sources.get(input))
                ? usual.explain(row, input)
                : "is erased, and does not fit its type. Empty it in the source.";
    }

    @Override
    public Scratch rows() {
        return staged.rows();
    }

    @Override
    public boolean hasDigests() {
        return staged.hasDigests();
    }

    @Override
    public Optional<Familiar> familiar() {
        return staged.familiar();
    }

    @Override
    public List<Column> columns() {
        return staged.columns();
    }

    @Override
    public List<Long> partSizes() {
        return staged.partSizes();
    }

    @Override
    public List<Long> unparsedSizes() {
        return staged.unparsedSizes();
    }

    @Override
    public Memory memory() {
        return staged.memory();
    }

    @Override
    public void release() {
        staged.release();
    }
}
