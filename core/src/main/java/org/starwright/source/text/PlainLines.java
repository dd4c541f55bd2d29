package org.starwright.source.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Passes over plain lines eight bytes at a time, several times faster than splitting them. A plain line is printable
 * ASCII without quotes, has the right number of fields, no space at the edge of one, and some value. Each test below
 * sets the top bit of the bytes of a word for which it holds.
 */
final class PlainLines {
    /** How far past a line's end the buffer is read. */
    static final int SLACK_BYTES = Long.BYTES;

    private static final long ONES = 0x0101010101010101L;
    private static final long TOP_BITS = ONES << 7;
    private static final long LOW_BITS = 0x7f * ONES;
    private static final long SPACES = ' ' * ONES;
    private static final long QUOTES = '"' * ONES;

    private final long delimiters;
    private final int fields;
    private final boolean carriageReturn;
    private int end;

    /** The lines end in a line feed, after a carriage return or not. */
    PlainLines(char delimiter, int fields, boolean carriageReturn) {
        this.delimiters = delimiter * ONES;
        this.fields = fields;
        this.carriageReturn = carriageReturn;
    }

    /** Counts the plain lines that follow, up to {@code most}. A line feed must stand at {@code limit}. */
    int skip(byte[] bytes, int from, int limit, long most) {
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int lines = 0;
        int start = from;
        while (lines < most) {
            int stop = plainUpTo(words, start);
            int feed = carriageReturn ? stop + 1 : stop;
            if (stop < 0 || feed >= limit || bytes[feed] != '\n' || (carriageReturn && bytes[stop] != '\r')) {
                break;
            }
            start = feed + 1;
            lines++;
        }
        end = start;
        return lines;
    }

    /** Where the last {@link #skip} stopped. */
    int end() {
        return end;
    }

    /** The place of the first byte that is not plain, if what precedes it is a plain line; else -1. */
    private int plainUpTo(ByteBuffer words, int start) {
        int found = 0;
        long padding = 0;
        long edgeBefore = 0x80;
        long spaceBefore = 0;
        for (int at = start; ; at += Long.BYTES) {
            long word = words.getLong(at);
            long low = word & LOW_BITS;
            long delimiter = equal(low, delimiters) & ~word;
            long control = ~(low + 0x60 * ONES) & ~delimiter;
            long stops = (word | control | equal(low, QUOTES)) & TOP_BITS;
            long firstStop = stops & -stops;
            long before = firstStop - 1;
            long space = equal(low, SPACES) & before;
            long edge = (delimiter & before) | firstStop;
            found += Long.bitCount(delimiter & before);
            padding |= (space & (edge >>> 8 | edge << 8 | edgeBefore)) | (edge & spaceBefore);
            if (stops != 0) {
                int stop = at + (Long.numberOfTrailingZeros(stops) >>> 3);
                return padding == 0 && found == fields - 1 && stop - start > found ? stop : -1;
            }
            edgeBefore = edge >>> 56;
            spaceBefore = space >>> 56;
        }
    }

    private static long equal(long low, long repeated) {
        return ~((low ^ repeated) + LOW_BITS) & TOP_BITS;
    }
}
