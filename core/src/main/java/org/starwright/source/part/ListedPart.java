package org.starwright.source.part;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.RawRow;

/**
 * A part whose rows are in memory.
 *
 * @param rows one without cells and with ordinal 0 counts as not parsed
 * @param textColumns the columns that are text whatever their values look like
 */
public record ListedPart(
        String label,
        List<String> columns,
        List<RawRow> rows,
        Set<String> textColumns,
        boolean isSparse,
        boolean isRecalled)
        implements RecordPart {
    public static ListedPart empty(String label) {
        return new ListedPart(label, List.of(), List.of(), Set.of(), true, false);
    }

    @Override
    public Traits traits(int column) {
        return new Traits(
                textColumns.contains(columns.get(column)) ? Traits.Quoting.ONLY_TEXT : Traits.Quoting.NONE,
                null,
                false,
                isRecalled);
    }

    @Override
    public Records open() {
        return new Records() {
            private int index = -1;

            @Override
            public boolean next() {
                return ++index < rows.size();
            }

            @Override
            public Position position() {
                return rows.get(index).position();
            }

            @Override
            public @Nullable String problem() {
                RawRow row = rows.get(index);
                return row.ordinal() == 0 && row.cells().isEmpty()
                        ? "the row could not be parsed when its file was read. Mend it there."
                        : null;
            }

            @Override
            public @Nullable String cell(int column) {
                return rows.get(index).cells().get(columns.get(column));
            }

            @Override
            public String text() {
                return rows.get(index).text();
            }

            @Override
            public long ordinal(long place) {
                return rows.get(index).ordinal();
            }

            @Override
            public void close() {}
        };
    }
}
