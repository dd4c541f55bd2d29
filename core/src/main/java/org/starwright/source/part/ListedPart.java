package org.starwright.source.part;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.starwright.error.Position;
import org.starwright.source.RawRow;

/**
 * A part whose rows are in memory.
 *
 * @param textColumns the columns that are text whatever their values look like
 */
public record ListedPart(String label, List<String> columns, List<RawRow> rows, Set<String> textColumns)
        implements RecordPart {
    public static ListedPart empty(String label) {
        return new ListedPart(label, List.of(), List.of(), Set.of());
    }

    @Override
    public boolean isSparse() {
        return true;
    }

    @Override
    public Traits traits(int column) {
        return new Traits(
                textColumns.contains(columns.get(column)) ? Traits.Quoting.ONLY_TEXT : Traits.Quoting.NONE,
                null,
                false,
                false);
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
                return null;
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
            public void close() {}
        };
    }
}
