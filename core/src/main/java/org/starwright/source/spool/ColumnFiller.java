package org.starwright.source.spool;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.starwright.source.convert.PlainForm;
import org.starwright.source.part.Block;
import org.starwright.source.part.Cells;

/** Takes one wanted column's cells. It has two columns in the file: one for its plain values, and one for the rest. */
final class ColumnFiller {
    private final SpoolColumn column;
    private final NumberChunk plain;
    private final TextChunk text;
    private final boolean trims;

    /** Has a bit for the length, modulo 64, of each text that means null. */
    private final long nullLengths;

    private long[] found = {};
    private int position;
    private @Nullable PlainForm form;

    ColumnFiller(int index, SpoolColumn column) {
        this.column = column;
        this.plain = new NumberChunk(plainName(index), column.type());
        this.text = new TextChunk(textName(index));
        this.trims = column.cleaning().trims();
        this.nullLengths = column.cleaning().nulls().stream()
                .mapToLong(word -> 1L << word.getBytes(StandardCharsets.UTF_8).length)
                .reduce(1, (left, right) -> left | right);
    }

    static String plainName(int column) {
        return "plain_" + column;
    }

    static String textName(int column) {
        return "text_" + column;
    }

    List<Chunk> chunks() {
        return List.of(plain, text);
    }

    /** Returns the column's place in the part, or -1. */
    int startPart(int index, List<String> partColumns) {
        form = column.forms().get(index);
        position = partColumns.indexOf(column.source());
        return position;
    }

    /** Takes the block's rows, the first of which has that number in the row group. */
    void take(Block block, int firstRow) {
        LexiconIndex lexicon = column.lexicon();
        if (position >= 0 && lexicon != null) {
            found = found.length > block.rows() ? found : new long[2 * block.rows() + 1];
            lexicon.texts().find(block, position, found);
            takeFound(block, firstRow);
        } else if (position >= 0 && form == null) {
            takeTexts(block, firstRow);
        } else if (position >= 0 && form != null) {
            takePlain(form, block, firstRow);
        }
    }

    private void takeTexts(Block block, int firstRow) {
        byte[] bytes = block.bytes();
        int[] ends = block.ends();
        for (int row = 0, cell = position; row < block.rows(); row++, cell += block.width()) {
            int from = ends[cell] + 1;
            int to = ends[cell + 1];
            if (mayBeNull(to - from) || (trims && Cells.mayBePadded(bytes, from, to))) {
                takeUnusual(firstRow + row, bytes, from, to);
            } else {
                text.add(firstRow + row, bytes, from, to);
            }
        }
    }

    private void takeFound(Block block, int firstRow) {
        byte[] bytes = block.bytes();
        int[] ends = block.ends();
        for (int row = 0, cell = position; row < block.rows(); row++, cell += block.width()) {
            int from = ends[cell] + 1;
            int to = ends[cell + 1];
            if (mayBeNull(to - from) || (trims && Cells.mayBePadded(bytes, from, to))) {
                takeUnusual(firstRow + row, bytes, from, to);
            } else if (found[row] == 0) {
                text.add(firstRow + row, bytes, from, to);
            } else {
                plain.add(firstRow + row, found[row]);
            }
        }
    }

    private void takePlain(PlainForm usual, Block block, int firstRow) {
        byte[] bytes = block.bytes();
        int[] ends = block.ends();
        for (int row = 0, cell = position; row < block.rows(); row++, cell += block.width()) {
            int from = ends[cell] + 1;
            int to = ends[cell + 1];
            long value = mayBeNull(to - from) ? PlainForm.NOT_PLAIN : usual.read(bytes, from, to);
            if (value == PlainForm.NOT_PLAIN) {
                takeUnusual(firstRow + row, bytes, from, to);
            } else {
                plain.add(firstRow + row, value);
            }
        }
    }

    private boolean mayBeNull(int length) {
        return ((nullLengths >>> length) & 1) != 0;
    }

    private void takeUnusual(int row, byte[] bytes, int from, int to) {
        if (from < to) {
            takeClean(
                    row,
                    column.cleaning()
                            .apply(new String(bytes, from, to - from, StandardCharsets.UTF_8))
                            .getBytes(StandardCharsets.UTF_8));
        }
    }

    private void takeClean(int row, byte[] value) {
        if (value.length == 0) {
            return;
        }
        byte[] padded = Arrays.copyOf(value, value.length + Long.BYTES);
        LexiconIndex lexicon = column.lexicon();
        long number = lexicon != null
                ? lexicon.texts().find(padded, 0, value.length)
                : form != null ? form.read(padded, 0, value.length) : PlainForm.NOT_PLAIN;
        if (number == (lexicon == null ? PlainForm.NOT_PLAIN : 0)) {
            text.add(row, padded, 0, value.length);
        } else {
            plain.add(row, number);
        }
    }
}
