package org.starwright.source.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import org.starwright.source.part.Block;
import org.starwright.source.part.FileRequest;
import org.starwright.source.part.Stretch;

/**
 * Cuts a stream of UTF-8 into records. Unlike a general parser it goes on at the next physical line after a quote that
 * is never closed, so that one flaw costs one row.
 */
final class RecordScanner implements Closeable {
    /** No line that {@link #takePlain} takes is longer. */
    static final int MOST_PLAIN_BYTES = 1 << 16;

    private static final int MOST_RECORD_BYTES = 16 << 20;
    private static final int BUFFER_BYTES = 1 << 16;

    private static final int KEPT_OF_LONG_LINE = 200;

    /** What is wrong with a record. One with a flaw is a single line, and has no fields. */
    enum Flaw {
        NONE(""),
        UNCLOSED_QUOTE("a quote is opened and never closed. Close it, and double any quote inside the value."),
        TEXT_AFTER_QUOTE("text follows a closing quote. Double any quote inside a quoted value."),
        TOO_LONG("the line is longer than 16 MB, which is the limit.");

        final String explanation;

        Flaw(String explanation) {
            this.explanation = explanation;
        }
    }

    private final InputStream input;
    private final char delimiter;
    private final @Nullable PlainLines plain;
    private final Fields fields;
    private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    private CharBuffer decoded = CharBuffer.allocate(0);

    /** A line feed always stands at {@code limit}. */
    private byte[] buffer = new byte[BUFFER_BYTES];

    private int limit;
    private boolean ended;
    private int start;
    private int end;
    private int following;
    private long line;
    private long followingLine = 1;
    private Flaw flaw = Flaw.NONE;

    /** The place in the file of the buffer's first byte. */
    private long passed;

    private Stretch stretch = Stretch.WHOLE;
    private long stretchStart;
    private long leastLine;

    /**
     * Scans a stretch of a file.
     *
     * @param leastLine a line, 1 or later, up to which the first stretch reads in any case
     */
    static RecordScanner of(FileRequest request, Stretch stretch, char delimiter, long leastLine) {
        try {
            TextInput input = stretch.isFirst() ? TextInput.open(request) : TextInput.from(request, stretch.from() - 1);
            RecordScanner scanner = new RecordScanner(input.bytes(), delimiter);
            scanner.passed = input.skipped();
            if (!stretch.isFirst()) {
                scanner.nextLine();
            }
            scanner.stretch = stretch;
            scanner.stretchStart = scanner.passed + scanner.following;
            scanner.leastLine = stretch.isFirst() ? leastLine : 0;
            scanner.line = stretch.linesBefore();
            scanner.followingLine = scanner.line + 1;
            return scanner;
        } catch (IOException e) {
            throw request.unreadable(e);
        }
    }

    RecordScanner(InputStream input, char delimiter) {
        this.input = input;
        this.delimiter = delimiter;
        this.plain = delimiter > '~' || delimiter == ' ' ? null : new PlainLines(delimiter);
        this.fields = new Fields(delimiter);
    }

    boolean next() throws IOException {
        if (!advance()) {
            return false;
        }
        int stop = fields.split(buffer, start, limit, ended);
        while (stop == Fields.NEEDS_MORE && limit - start <= MOST_RECORD_BYTES) {
            fill();
            stop = fields.split(buffer, start, limit, ended);
        }
        if (stop >= 0) {
            flaw = Flaw.NONE;
            endAt(stop);
        } else {
            keepFirstLine(stop == Fields.TEXT_AFTER_QUOTE ? Flaw.TEXT_AFTER_QUOTE : Flaw.UNCLOSED_QUOTE);
        }
        return true;
    }

    /** Moves to the next physical line, and takes it whole. */
    boolean nextLine() throws IOException {
        if (!advance()) {
            return false;
        }
        keepFirstLine(Flaw.NONE);
        return true;
    }

    private boolean advance() throws IOException {
        if (passed + following >= stretch.to() && followingLine > leastLine) {
            return false;
        }
        start = following;
        line = followingLine;
        if (start == limit && !ended) {
            fill();
            following = start;
        }
        return start < limit;
    }

    /**
     * Adds the plain lines that follow to the block, at most that many, and counts them. They end as the current record
     * does, which is lost. It may stop early.
     */
    int takePlain(Block block, long most) {
        int lineEnd = lineEnd();
        if (plain == null || lineEnd == 0 || lineEnd == 2 * '\r') {
            return 0;
        }
        int lines = plain.take(
                buffer, following, plainLimit(), lineEnd == '\r' + '\n', (int) Math.min(most, block.room()), block);
        following = plain.end();
        followingLine += lines;
        return lines;
    }

    /** Passes the next line if that reader takes it and it is whole in the buffer. The current record is lost. */
    boolean takePlain(PlainObjects reader) {
        int next = following < limit ? reader.read(buffer, following) : -1;
        if (next < 0 || next > plainLimit()) {
            return false;
        }
        following = next;
        followingLine++;
        return true;
    }

    private int plainLimit() {
        return (int) Math.min(Math.min(limit, following + MOST_PLAIN_BYTES), stretch.to() - passed);
    }

    /** Makes the record its first line alone, with that flaw. */
    void keepFirstLine(Flaw found) throws IOException {
        flaw = found;
        fields.clear();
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
                passed += length - KEPT_OF_LONG_LINE;
                length = KEPT_OF_LONG_LINE;
            }
            fill();
        }
    }

    private void endAt(int stop) {
        boolean twoBytes = buffer[stop] == '\r' && stop + 1 < limit && buffer[stop + 1] == '\n';
        end = stop;
        following = Math.min(limit, stop + (twoBytes ? 2 : 1));
        followingLine = line + fields.breaks() + 1;
    }

    /** Moves the record to the buffer's start, and reads on. */
    private void fill() throws IOException {
        limit -= start;
        passed += start;
        byte[] target = limit > buffer.length / 2
                ? new byte[Math.min(2 * buffer.length, MOST_RECORD_BYTES + BUFFER_BYTES)]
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

    /** The bytes, for a reader that takes them in the scanner's place. */
    InputStream input() {
        return input;
    }

    Stretch.Extent extent() {
        return new Stretch.Extent(stretchStart, passed + following, followingLine - 1 - stretch.linesBefore());
    }

    long line() {
        return line;
    }

    Flaw flaw() {
        return flaw;
    }

    /** Valid until the scanner moves. */
    Fields fields() {
        return fields;
    }

    int length() {
        return end - start;
    }

    boolean isMultiline() {
        return fields.breaks() > 0;
    }

    /** Whether each of the record's several lines has as many separators as the whole, as when two stray quotes pair up. */
    boolean looksLikeSeveralRows() {
        return isMultiline()
                && fields.count() > 1
                && text().lines()
                        .allMatch(part -> part.chars()
                                                .filter(character -> character == delimiter)
                                                .count()
                                        == fields.count() - 1
                                // One comma on a line of prose is too common to mean anything.
                                && (fields.count() > 2 || Character.isDigit(part.charAt(0))));
    }

    /** Tells the three line ends apart by the sum of their first and last bytes; 0 for a last line without one. */
    int lineEnd() {
        return following == end ? 0 : buffer[end] + buffer[following - 1];
    }

    boolean isUtf8() {
        int at = fields.isAscii() || flaw == Flaw.TOO_LONG ? end : start;
        while (at < end && buffer[at] >= 0) {
            at++;
        }
        if (at == end) {
            return true;
        }
        if (decoded.capacity() < length()) {
            decoded = CharBuffer.allocate(2 * length());
        }
        return !decoder.reset()
                .decode(ByteBuffer.wrap(buffer, at, end - at), decoded.clear(), true)
                .isError();
    }

    boolean isBlank() {
        return flaw == Flaw.NONE && fields.areBlank(0, fields.count());
    }

    String text() {
        return new String(buffer, start, flaw == Flaw.TOO_LONG ? KEPT_OF_LONG_LINE : length(), StandardCharsets.UTF_8);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
