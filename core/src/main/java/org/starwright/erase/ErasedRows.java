package org.starwright.erase;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.starwright.engine.Engine;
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

    @Override
    public void locate(long[] rows, BiConsumer<Long, RawRow> sink) {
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
        staged.locate(rows, (number, row) -> {
            Map<String, String> cells = new LinkedHashMap<>(row.cells());
            boolean changed = cells.keySet().removeAll(erased.getOrDefault(number, Set.of()));
            sink.accept(number, changed ? withheld(row, cells) : row);
        });
    }

    /** Whose such a row is cannot be told for sure, so any that has the key in it is not shown. */
    @Override
    public void unparsed(long limit, BiConsumer<RawRow, String> sink) {
        staged.unparsed(
                limit,
                (row, reason) -> sink.accept(
                        groups.stream()
                                        .flatMap(List::stream)
                                        .anyMatch(mark -> mark.member().isMentionedIn(row.text()))
                                ? withheld(row, Map.of())
                                : row,
                        reason));
    }

    private static RawRow withheld(RawRow row, Map<String, String> cells) {
        return new RawRow(row.part(), row.ordinal(), row.position(), cells, Mentions.ERASED);
    }

    @Override
    public String explainMisfit(RawRow row, int input) {
        boolean erased = batch.layout()
                .sourceOf(columns().get(input).name())
                .filter(row.cells()::containsKey)
                .isEmpty();
        return erased
                ? "is erased, and does not fit its type. Empty it in the source."
                : staged.explainMisfit(row, input);
    }

    @Override
    public Scratch rows() {
        return staged.rows();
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
    public long unparsedCount() {
        return staged.unparsedCount();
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
