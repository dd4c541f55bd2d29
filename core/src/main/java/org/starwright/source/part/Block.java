package org.starwright.source.part;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The cells of some rows, as UTF-8 in one array, so that they can be worked through a column at a time. A cell starts one
 * byte after the end of the one before it, and each row has a last cell that is no column's.
 */
public final class Block implements Records.Bytes {
    /** The bytes after the last cell, so that any cell can be read in whole words. */
    private static final int SLACK_BYTES = Long.BYTES + 1;

    private static final int USUAL_CELLS = 8192;
    private static final int USUAL_BYTES = 1 << 16;

    private byte[] bytes = new byte[256];
    private int[] ends = {-1};
    private int cells = 1;
    private int width;
    private int rows;

    /** Empties it, for rows of this many columns. */
    public void reset(int columns) {
        width = columns + 1;
        cells = 1;
        rows = 0;
        if (ends.length < USUAL_CELLS + 2 * width) {
            ends = Arrays.copyOf(ends, USUAL_CELLS + 2 * width);
        }
    }

    public boolean isFull() {
        return cells >= USUAL_CELLS || length() >= USUAL_BYTES;
    }

    /** How many rows it can still take. */
    public int room() {
        return isFull() ? 0 : (USUAL_CELLS - cells) / width + 1;
    }

    public int rows() {
        return rows;
    }

    public int length() {
        return ends[cells - 1] + 1;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Where each cell ends. A row's first column is at {@code 1 + row * width()}. */
    public int[] ends() {
        return ends;
    }

    public int width() {
        return width;
    }

    public List<String> row(int row) {
        List<String> values = new ArrayList<>(width);
        for (int cell = row * width; cell < (row + 1) * width - 1; cell++) {
            values.add(new String(bytes, ends[cell] + 1, ends[cell + 1] - ends[cell] - 1, StandardCharsets.UTF_8));
        }
        return values;
    }

    /** Leaves a row's columns without bytes. Its last cell takes those. */
    public void empty(int row) {
        for (int cell = row * width + 1; cell < (row + 1) * width; cell++) {
            ends[cell] = ends[cell - 1] + 1;
        }
    }

    /** Adds the current row, with just the wanted columns filled. */
    public void add(ByteCells row, boolean[] wanted) {
        for (int column = 0; column < width; column++) {
            ends[cells] = length();
            if (column < wanted.length && wanted[column]) {
                row.copyCell(column, this);
            }
            cells++;
        }
        reserve(0);
        rows++;
    }

    @Override
    public void accept(byte[] source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, length(), to - from);
        ends[cells] = length() + to - from;
    }

    /** Adds whole lines, whose cells' ends the caller has put after those of {@link #rows()}. */
    public void addLines(byte[] source, int from, int to, int lines) {
        reserve(to - from);
        System.arraycopy(source, from, bytes, length(), to - from);
        cells += lines * width;
        rows += lines;
    }

    private void reserve(int more) {
        if (length() + more + SLACK_BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length() + more + SLACK_BYTES));
        }
    }
}
