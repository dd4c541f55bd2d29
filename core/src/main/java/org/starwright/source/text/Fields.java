package org.starwright.source.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Records;

/** The fields of one record, as places in a buffer of UTF-8. Only what is asked for is decoded. */
final class Fields {
    /** From {@link #split}: the record goes on past the bytes at hand. */
    static final int NEEDS_MORE = -1;

    static final int UNCLOSED_QUOTE = -2;
    static final int TEXT_AFTER_QUOTE = -3;

    private static final int MOST_KEPT = 1 << 16;

    private final byte[] delimiter;
    private final boolean[] stops = new boolean[256];
    private byte[] bytes = {};
    private int[] bounds = new int[64];
    private int start;
    private int count;
    private int breaks;
    private boolean standard;
    private boolean escaped;
    private boolean ascii;

    Fields(char delimiter) {
        this.delimiter = String.valueOf(delimiter).getBytes(StandardCharsets.UTF_8);
        for (int stop : new int[] {this.delimiter[0] & 0xff, '\n', '\r', '"', 0}) {
            stops[stop] = true;
        }
    }

    void clear() {
        count = 0;
        breaks = 0;
        standard = false;
        escaped = false;
        ascii = false;
    }

    /**
     * Splits the record that starts at {@code first}, and returns where its line end stands or why there is none. A
     * line feed must stand at {@code limit}, so that loops over a field need no other end.
     */
    int split(byte[] buffer, int first, int limit, boolean ended) {
        clear();
        bytes = buffer;
        start = first;
        standard = true;
        boolean[] stopsAt = stops;
        int bits = 0;
        int from = first;
        int at = first;
        while (true) {
            byte current = buffer[at];
            while (!stopsAt[current & 0xff]) {
                bits |= current;
                current = buffer[++at];
            }
            int after = current == '"' && skipSpaces(from) == at ? quoted(at, limit, ended) : at;
            // Tab-separated exports often quote nothing, so there a value may start with a quoted word.
            boolean quotedWord = after == TEXT_AFTER_QUOTE && delimiter[0] == '\t';
            if (after < 0 && !quotedWord) {
                return after;
            }
            if (after > at) {
                standard &= from == at;
                bits = -1;
                at = after;
            } else if (endsField(at, limit)) {
                add(from, at);
            } else {
                standard = false;
                bits |= current;
                at++;
                continue;
            }
            if (buffer[at] != delimiter[0]) {
                ascii = bits >= 0;
                return at >= limit - 1 && !ended ? NEEDS_MORE : at;
            }
            at += delimiter.length;
            from = at;
        }
    }

    private int quoted(int opening, int limit, boolean ended) {
        int breaksBefore = breaks;
        for (int at = opening + 1; at < limit; at++) {
            byte current = bytes[at];
            if (current == '\n' ? bytes[at - 1] != '\r' : current == '\r') {
                breaks++;
            } else if (current == '"' && bytes[at + 1] == '"') {
                escaped = true;
                at++;
            } else if (current == '"') {
                int after = skipSpaces(at + 1);
                if (after + delimiter.length > limit && !ended) {
                    return NEEDS_MORE;
                }
                if (!endsField(after, limit)) {
                    return breaks > breaksBefore ? UNCLOSED_QUOTE : TEXT_AFTER_QUOTE;
                }
                standard &= after == at + 1;
                add(opening + 1, at);
                return after;
            }
        }
        return ended ? UNCLOSED_QUOTE : NEEDS_MORE;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ' && delimiter[0] != ' ') {
            at++;
        }
        return at;
    }

    private boolean endsField(int at, int limit) {
        byte current = bytes[at];
        return current == delimiter[0]
                ? delimiter.length == 1
                        || Arrays.equals(
                                bytes, at, Math.min(limit, at + delimiter.length), delimiter, 0, delimiter.length)
                : current == '\n' || current == '\r';
    }

    private void add(int from, int to) {
        int slot = 2 * Math.min(count++, MOST_KEPT);
        if (slot == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * slot);
        }
        bounds[slot] = from;
        bounds[slot + 1] = to;
    }

    int count() {
        return count;
    }

    /** The line breaks inside quotes. */
    int breaks() {
        return breaks;
    }

    /** Whether every parser reads the record alike: no stray quote, no space beside a quote, no zero byte. */
    boolean isStandard() {
        return standard;
    }

    /** It never says yes wrongly. */
    boolean isAscii() {
        return ascii;
    }

    /** Whether these fields hold nothing but spaces and control characters. */
    boolean areBlank(int fromField, int toField) {
        for (int field = fromField; field < toField; field++) {
            if (field >= MOST_KEPT) {
                return false;
            }
            for (int at = bounds[2 * field]; at < bounds[2 * field + 1]; at++) {
                if ((bytes[at] & 0xff) > ' ') {
                    return false;
                }
            }
        }
        return true;
    }

    boolean mayBePadded(int field) {
        return Cells.mayBePadded(bytes, bounds[2 * field], bounds[2 * field + 1]);
    }

    String value(int field) {
        int from = bounds[2 * field];
        String value = new String(bytes, from, bounds[2 * field + 1] - from, StandardCharsets.UTF_8);
        return escaped && from > start && bytes[from - 1] == '"' ? value.replace("\"\"", "\"") : value;
    }

    void copy(int field, Records.Bytes sink) {
        if (escaped) {
            byte[] unescaped = value(field).getBytes(StandardCharsets.UTF_8);
            sink.accept(unescaped, 0, unescaped.length);
        } else {
            sink.accept(bytes, bounds[2 * field], bounds[2 * field + 1]);
        }
    }

    /** As many as a source may have columns, and one more. */
    List<String> values() {
        return IntStream.range(0, Math.min(count, FileRequest.MOST_COLUMNS + 1))
                .mapToObj(this::value)
                .toList();
    }
}
