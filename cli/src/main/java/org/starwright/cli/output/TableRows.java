package org.starwright.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.starwright.engine.Row;
import org.starwright.sql.Column;

/** Aligned columns for people. The first rows settle the widths, and a later, longer value pushes its row out. */
final class TableRows implements RowWriter {
    private static final int MOST_HELD_ROWS = 1_000;
    private static final int MOST_HELD_CHARACTERS = 1_000_000;
    private static final int WIDEST_PADDING = 60;

    private final Results results;
    private final List<List<String>> held = new ArrayList<>();
    private List<Column> columns = List.of();
    private int[] widths = {};
    private long heldCharacters;
    private boolean settled;

    TableRows(Results results) {
        this.results = results;
    }

    @Override
    public void start(List<Column> columns) {
        this.columns = columns;
        widths = new int[columns.size()];
        hold(Column.names(columns).stream().map(Printable::line).toList());
    }

    @Override
    public void accept(Row row) {
        List<String> cells = IntStream.range(0, columns.size())
                .mapToObj(index -> Printable.line(row.text(index)))
                .toList();
        if (settled) {
            print(cells);
            return;
        }
        hold(cells);
        if (held.size() > MOST_HELD_ROWS || heldCharacters > MOST_HELD_CHARACTERS) {
            finish();
        }
    }

    @Override
    public void finish() {
        if (!held.isEmpty()) {
            held.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
            held.forEach(this::print);
            held.clear();
        }
        settled = true;
    }

    private void hold(List<String> cells) {
        held.add(cells);
        for (int index = 0; index < widths.length; index++) {
            widths[index] = Math.max(widths[index], Math.min(WIDEST_PADDING, Printable.width(cells.get(index))));
            heldCharacters += cells.get(index).length();
        }
    }

    private void print(List<String> cells) {
        StringJoiner line = new StringJoiner("  ");
        for (int index = 0; index < widths.length; index++) {
            String cell = cells.get(index);
            String padding = " ".repeat(Math.max(0, widths[index] - Printable.width(cell)));
            line.add(columns.get(index).type().isNumber() ? padding + cell : cell + padding);
        }
        results.line(line.toString().stripTrailing());
    }
}
