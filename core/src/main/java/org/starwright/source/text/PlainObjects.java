package org.starwright.source.text;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.starwright.source.part.ByteCells;
import org.starwright.source.part.LittleEndian;
import org.starwright.source.part.Records;
import org.starwright.source.text.JsonRecords.Kind;

/**
 * Splits plain JSON lines, several times faster than the parser does. A plain line is printable ASCII, and one flat object
 * of known keys, without escapes or exponents. Everything else is left to the parser, flaws included.
 */
final class PlainObjects implements ByteCells {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * ONES;
    private static final int MOST_DIGITS = 100;
    private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);
    private static final byte[] TRUE = "true".getBytes(StandardCharsets.UTF_8);
    private static final byte[] FALSE = "false".getBytes(StandardCharsets.UTF_8);

    private final Map<String, Integer> columns = new HashMap<>();
    private final byte[][] keys;

    /** The column whose key last came after each one's, and first of all. */
    private final int[] successors;

    private final int[] starts;
    private final int[] ends;

    /** The line in which each column last had a value. */
    private final long[] lines;

    private final List<Set<Kind>> taken;

    private byte[] bytes = {};
    private long line;

    PlainObjects(List<String> known) {
        this(known, Collections.nCopies(known.size(), EnumSet.allOf(Kind.class)));
    }

    /** Takes only lines in which each column has null, or a value of one of its kinds. An empty string counts as null. */
    PlainObjects(List<String> known, List<Set<Kind>> kinds) {
        known.forEach(key -> columns.put(key, columns.size()));
        this.keys =
                known.stream().map(key -> key.getBytes(StandardCharsets.UTF_8)).toArray(byte[][]::new);
        this.successors = new int[keys.length + 1];
        this.starts = new int[keys.length];
        this.ends = new int[keys.length];
        this.lines = new long[keys.length];
        this.taken = new ArrayList<>(kinds);
    }

    /** Returns where the next line starts, or -1 if this one is not plain. A line feed and a word's room must follow. */
    int read(byte[] buffer, int start) {
        bytes = buffer;
        line++;
        int at = afterSpaces(start);
        if (buffer[at] != '{' || keys.length == 0) {
            return -1;
        }
        int column = keys.length;
        do {
            int key = afterSpaces(at + 1) + 1;
            int keyEnd = buffer[key - 1] == '"' ? stringEnd(key) : -1;
            column = keyEnd < 0 ? -1 : column(column, key, keyEnd);
            if (column < 0 || lines[column] == line) {
                return -1;
            }
            at = afterSpaces(keyEnd + 1);
            at = buffer[at] == ':' ? value(column, afterSpaces(at + 1)) : -1;
            if (at < 0) {
                return -1;
            }
            at = afterSpaces(at);
        } while (buffer[at] == ',');
        if (buffer[at] != '}') {
            return -1;
        }
        at = afterSpaces(at + 1);
        at += buffer[at] == '\r' ? 1 : 0;
        return buffer[at] == '\n' ? at + 1 : -1;
    }

    @Override
    public void copyCell(int column, Records.Bytes sink) {
        if (lines[column] == line) {
            sink.accept(bytes, starts[column], ends[column]);
        }
    }

    private int column(int before, int from, int to) {
        byte[] expected = keys[successors[before]];
        if (Arrays.equals(expected, 0, expected.length, bytes, from, to)) {
            return successors[before];
        }
        int column = columns.getOrDefault(new String(bytes, from, to - from, StandardCharsets.UTF_8), -1);
        successors[before] = Math.max(0, column);
        return column;
    }

    /** Returns where the value ends, or -1. */
    private int value(int column, int at) {
        if (bytes[at] == '"') {
            int end = stringEnd(at + 1);
            return end >= 0 && take(column, at + 1, end, end == at + 1 ? Kind.NULL : Kind.STRING) ? end + 1 : -1;
        }
        if (bytes[at] > '9') {
            byte[] word = bytes[at] == 'n' ? NULL : bytes[at] == 't' ? TRUE : FALSE;
            int end = at + word.length;
            boolean isNull = bytes[at] == 'n';
            return Arrays.equals(word, 0, word.length, bytes, at, end)
                            && take(column, at, isNull ? at : end, isNull ? Kind.NULL : Kind.OTHER)
                    ? end
                    : -1;
        }
        int first = bytes[at] == '-' ? at + 1 : at;
        int point = bytes[first] == '0' ? first + 1 : afterDigits(first);
        int end = bytes[point] == '.' ? afterDigits(point + 1) : point;
        return point > first
                        && end != point + 1
                        && end - at <= MOST_DIGITS
                        && take(column, at, end, end == point ? Kind.INTEGER : Kind.FRACTION)
                ? end
                : -1;
    }

    private boolean take(int column, int from, int to, Kind kind) {
        starts[column] = from;
        ends[column] = to;
        lines[column] = line;
        return kind == Kind.NULL || taken.get(column).contains(kind);
    }

    private int afterSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    private int afterDigits(int from) {
        int at = from;
        while (bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    /** The place of the closing quote, or -1 if a backslash, a control character or one outside ASCII comes first. */
    private int stringEnd(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, at);
            long low = word & LOW_BITS;
            long ordinary =
                    (low + 0x60 * ONES) & ((low ^ ('"' * ONES)) + LOW_BITS) & ((low ^ ('\\' * ONES)) + LOW_BITS);
            long marks = (word | ~ordinary) & ~LOW_BITS;
            if (marks != 0) {
                int end = at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
                return bytes[end] == '"' ? end : -1;
            }
        }
    }
}
