package org.starwright.source.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.starwright.source.part.Cells;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Records;

/**
 * Splits UTF-8 bytes into records and fields, and decodes only what is asked for. Unlike a general parser it goes on
 * at the next physical line after a quote that is never closed, so that one flaw costs one row.
 */
final class RecordScanner implements Closeable {
    static final int MOST_RECORD_BYTES = 16 << 20;

    /** What is wrong with a record. One with a flaw is a single line, and has no fields. */
    enum Flaw {
        NONE,
        UNCLOSED_QUOTE,
        TEXT_AFTER_QUOTE,
        TOO_LONG
    }

    /** No line that is passed over is longer. */
    static final int MOST_SKIPPED_BYTES = 1 << 16;

    static final String TOO_LONG = "the line is longer than 16 MB, which is the limit.";

    private static final int NEEDS_MORE = -1;
    private static final int FLAWED = -2;
    private static final int KEPT_OF_LONG_LINE = 200;
    private static final int MOST_FIELDS_KEPT = 1 << 16;

    private final InputStream input;
    private final byte[] delimiter;
    private final boolean[] stops = new boolean[256];
    private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    private CharBuffer decoded = CharBuffer.allocate(0);

    /** A line feed always stands at {@code limit}, so that loops over a field need no other end. */
    private byte[] buffer = new byte[1 << 16];

    private int limit;
    private boolean ended;
    private int start;
    private int end;
    private int following;
    private long line;
    private long followingLine = 1;
    private int[] bounds = new int[64];
    private int fields;
    private int breaks;
    private int allBits;
    private boolean standard;
    private boolean escaped;
    private Flaw flaw = Flaw.NONE;

    RecordScanner(InputStream input, char delimiter) {
        this.input = input;
        this.delimiter = String.valueOf(delimiter).getBytes(StandardCharsets.UTF_8);
        for (int stop : new int[] {this.delimiter[0] & 0xff, '\n', '\r', '"', 0}) {
            stops[stop] = true;
        }
    }

    boolean next() throws IOException {
        start = following;
        line = followingLine;
        while (true) {
            if (start == limit && ended) {
                return false;
            }
            int stop = start == limit ? NEEDS_MORE : split();
            if (stop == NEEDS_MORE && limit - start > MOST_RECORD_BYTES) {
                keepFirstLine(Flaw.UNCLOSED_QUOTE);
                return true;
            }
            if (stop == FLAWED) {
                keepFirstLine(flaw);
                return true;
            }
            if (stop != NEEDS_MORE) {
                endAt(stop);
                return true;
            }
            fill();
        }
    }

    /**
     * Passes over the plain lines that follow, at most that many, and counts them. They end as the current record
     * does, which is lost. It may stop early.
     */
    int skipPlain(int fieldCount, long most) {
        int lineEnd = lineEnd();
        if (delimiter.length > 1 || delimiter[0] == ' ' || lineEnd == 0 || lineEnd == 2 * '\r') {
            return 0;
        }
        PlainLines plain = new PlainLines((char) delimiter[0], fieldCount, lineEnd == '\r' + '\n');
        int lines = plain.skip(buffer, following, Math.min(limit, following + MOST_SKIPPED_BYTES), most);
        following = plain.end();
        followingLine += lines;
        return lines;
    }

    /** Moves to the next physical line, and takes it whole. */
    boolean nextLine() throws IOException {
        start = following;
        line = followingLine;
        if (start == limit && !ended) {
            fill();
        }
        if (start == limit) {
            return false;
        }
        keepFirstLine(Flaw.NONE);
        return true;
    }

    /** Makes the record its first line alone, with that flaw. */
    void keepFirstLine(Flaw found) throws IOException {
        flaw = found;
        allBits = -1;
        fields = 0;
        breaks = 0;
        int length = 0;
        while (true) {
            while (buffer[start + length] != '\n' && buffer[start + length] != '\r') {
                length++;
            }
            if (length >= MOST_RECORD_BYTES) {
                flaw = Flaw.TOO_LONG;
            }
            if (start + length < limit - 1 || ended) {
                endAt(start + length);
                return;
            }
            if (flaw == Flaw.TOO_LONG && length > KEPT_OF_LONG_LINE) {
                System.arraycopy(buffer, start + length, buffer, start + KEPT_OF_LONG_LINE, limit - start - length);
                limit -= length - KEPT_OF_LONG_LINE;
                length = KEPT_OF_LONG_LINE;
            }
            fill();
        }
    }

    private void endAt(int stop) {
        end = stop;
        following = stop == limit
                ? stop
                : stop + (buffer[stop] == '\r' && stop + 1 < limit && buffer[stop + 1] == '\n' ? 2 : 1);
        followingLine = line + breaks + 1;
    }

    /** Finds the record's fields, and returns where its line end stands. */
    private int split() {
        byte[] bytes = buffer;
        boolean[] stopsAt = stops;
        fields = 0;
        breaks = 0;
        standard = true;
        escaped = false;
        flaw = Flaw.NONE;
        int bits = 0;
        int from = start;
        int at = start;
        while (true) {
            byte current = bytes[at];
            while (!stopsAt[current & 0xff]) {
                bits |= current;
                current = bytes[++at];
            }
            if (current == '"' && skipSpaces(from) == at) {
                standard &= from == at;
                bits = -1;
                at = quoted(at);
                if (at < 0) {
                    return at;
                }
            } else if (endsField(at)) {
                add(from, at);
            } else {
                standard = false;
                bits |= current;
                at++;
                continue;
            }
            if (bytes[at] != delimiter[0]) {
                allBits = bits;
                return at >= limit - 1 && !ended ? NEEDS_MORE : at;
            }
            at += delimiter.length;
            from = at;
        }
    }

    private int quoted(int opening) {
        for (int at = opening + 1; ; at++) {
            if (at >= limit) {
                flaw = Flaw.UNCLOSED_QUOTE;
                return ended ? FLAWED : NEEDS_MORE;
            }
            byte current = buffer[at];
            if (current == '\n' ? buffer[at - 1] != '\r' : current == '\r') {
                breaks++;
            } else if (current == '"' && buffer[at + 1] == '"') {
                escaped = true;
                at++;
            } else if (current == '"') {
                int after = skipSpaces(at + 1);
                if (after + delimiter.length > limit && !ended) {
                    return NEEDS_MORE;
                }
                if (!endsField(after)) {
                    flaw = breaks > 0 ? Flaw.UNCLOSED_QUOTE : Flaw.TEXT_AFTER_QUOTE;
                    return FLAWED;
                }
                standard &= after == at + 1;
                add(opening + 1, at);
                return after;
            }
        }
    }

    private int skipSpaces(int from) {
        int at = from;
        while (buffer[at] == ' ' && delimiter[0] != ' ') {
            at++;
        }
        return at;
    }

    private boolean endsField(int at) {
        byte current = buffer[at];
        return current == delimiter[0]
                ? delimiter.length == 1
                        || Arrays.equals(
                                buffer, at, Math.min(limit, at + delimiter.length), delimiter, 0, delimiter.length)
                : current == '\n' || current == '\r';
    }

    private void add(int from, int to) {
        int slot = 2 * Math.min(fields++, MOST_FIELDS_KEPT);
        if (slot == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * slot);
        }
        bounds[slot] = from;
        bounds[slot + 1] = to;
    }

    private void fill() throws IOException {
        limit -= start;
        byte[] target = limit > buffer.length / 2
                ? new byte[Math.min(2 * buffer.length, MOST_RECORD_BYTES + (1 << 16))]
                : buffer;
        System.arraycopy(buffer, start, target, 0, limit);
        buffer = target;
        start = 0;
        int wanted = buffer.length - PlainLines.SLACK_BYTES - limit;
        int read = input.readNBytes(buffer, limit, wanted);
        ended = read < wanted;
        limit += read;
        buffer[limit] = '\n';
    }

    long line() {
        return line;
    }

    Flaw flaw() {
        return flaw;
    }

    int fields() {
        return fields;
    }

    int length() {
        return end - start;
    }

    boolean isMultiline() {
        return breaks > 0;
    }

    /** Whether every parser reads the record alike: no stray quote, no space beside a quote, no zero byte. */
    boolean isStandard() {
        return standard && flaw == Flaw.NONE;
    }

    /** Tells the three line ends apart; 0 for a last line without one. */
    int lineEnd() {
        return following == end ? 0 : buffer[end] + buffer[following - 1];
    }

    boolean isUtf8() {
        if (allBits >= 0) {
            return true;
        }
        int at = start;
        while (at < end && buffer[at] >= 0) {
            at++;
        }
        if (at == end || flaw == Flaw.TOO_LONG) {
            return true;
        }
        if (decoded.capacity() < length()) {
            decoded = CharBuffer.allocate(2 * length());
        }
        return !decoder.reset()
                .decode(ByteBuffer.wrap(buffer, at, end - at), decoded.clear(), true)
                .isError();
    }

    /** Whether these fields hold nothing but spaces and control characters. */
    boolean areBlank(int fromField, int toField) {
        for (int field = fromField; field < toField; field++) {
            if (field >= MOST_FIELDS_KEPT) {
                return false;
            }
            for (int at = bounds[2 * field]; at < bounds[2 * field + 1]; at++) {
                if ((buffer[at] & 0xff) > ' ') {
                    return false;
                }
            }
        }
        return true;
    }

    boolean isBlank() {
        return flaw == Flaw.NONE && areBlank(0, fields);
    }

    boolean mayBePadded(int field) {
        return Cells.mayBePadded(buffer, bounds[2 * field], bounds[2 * field + 1]);
    }

    String field(int field) {
        int from = bounds[2 * field];
        String value = new String(buffer, from, bounds[2 * field + 1] - from, StandardCharsets.UTF_8);
        return escaped && from > start && buffer[from - 1] == '"' ? value.replace("\"\"", "\"") : value;
    }

    void copyField(int field, Records.Bytes sink) {
        if (escaped) {
            byte[] bytes = field(field).getBytes(StandardCharsets.UTF_8);
            sink.accept(bytes, 0, bytes.length);
        } else {
            sink.accept(buffer, bounds[2 * field], bounds[2 * field + 1]);
        }
    }

    /** The fields, as far as a source may have columns and one more. */
    List<String> values() {
        return IntStream.range(0, Math.min(fields, FileRequest.MOST_COLUMNS + 1))
                .mapToObj(this::field)
                .toList();
    }

    String text() {
        return new String(buffer, start, flaw == Flaw.TOO_LONG ? KEPT_OF_LONG_LINE : length(), StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
