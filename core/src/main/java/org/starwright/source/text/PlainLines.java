package org.starwright.source.text;

import org.starwright.source.part.Block;
import org.starwright.source.part.LittleEndian;

/**
 * Splits plain lines, several times faster than {@link Fields} does. A plain line is printable ASCII without quotes, has
 * the right number of fields, and some value.
 */
final class PlainLines {
    /** How far past a line's end the buffer is read. */
    static final int SLACK_BYTES = Long.SIZE + 1;

    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = ONES << 7;
    private static final long LOW_BITS = 0x7f * ONES;
    private static final long QUOTES = '"' * ONES;

    /** Multiplying by it brings each byte's top bit into the highest byte. */
    private static final long GATHER = 0x0002040810204081L;

    private final byte delimiter;
    private int end;

    PlainLines(char delimiter) {
        this.delimiter = (byte) delimiter;
    }

    /**
     * Adds the plain lines that follow to the block, up to {@code most}, and counts them.
     *
     * @param carriageReturn whether one comes before each line feed
     */
    int take(byte[] bytes, int from, int limit, boolean carriageReturn, int most, Block block) {
        int[] ends = block.ends();
        int width = block.width();
        int shift = block.length() - from;
        int first = 1 + block.rows() * width;
        int cell = first;
        int lines = 0;
        int start = from;
        int base = from;
        long marks = marks(bytes, base);
        while (lines < most) {
            while (marks == 0 && base + Long.SIZE < limit) {
                base += Long.SIZE;
                marks = marks(bytes, base);
            }
            int at = base + Long.numberOfTrailingZeros(marks);
            marks &= marks - 1;
            if (at >= limit) {
                break;
            }
            ends[cell++] = at + shift;
            int fields = cell - first;
            if (fields < width - 1) {
                if (bytes[at] != delimiter) {
                    break;
                }
            } else if (fields < width && carriageReturn) {
                if (bytes[at] != '\r' || bytes[at + 1] != '\n') {
                    break;
                }
            } else if (bytes[at] == '\n' && hasValue(bytes, start)) {
                first += width;
                ends[first - 1] = at + shift;
                cell = first;
                start = at + 1;
                lines++;
            } else {
                break;
            }
        }
        block.addLines(bytes, from, start, lines);
        end = start;
        return lines;
    }

    /** Where the last {@link #take} stopped. */
    int end() {
        return end;
    }

    /** A line of nothing but delimiters and spaces is an empty row. */
    private boolean hasValue(byte[] bytes, int start) {
        int at = start;
        while (bytes[at] == ' ' || bytes[at] == delimiter) {
            at++;
        }
        return bytes[at] > ' ';
    }

    /** A bit for each of the next 64 bytes that is a delimiter, a quote, a control character or not ASCII. */
    private long marks(byte[] bytes, int from) {
        long delimiters = delimiter * ONES;
        long marks = 0;
        for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
            long word = LittleEndian.getLong(bytes, from + at);
            long low = word & LOW_BITS;
            long ordinary = (low + 0x60 * ONES) & ((low ^ delimiters) + LOW_BITS) & ((low ^ QUOTES) + LOW_BITS);
            marks |= ((((word | ~ordinary) & TOP_BITS) * GATHER) >>> 56) << at;
        }
        return marks;
    }
}
