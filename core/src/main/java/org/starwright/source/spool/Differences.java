package org.starwright.source.spool;

import java.nio.ByteBuffer;
import org.starwright.source.part.LittleEndian;

/** Parquet's DELTA_BINARY_PACKED encoding, in whole bytes. Numbers that count up take next to no room. */
final class Differences {
    private static final int BLOCK_VALUES = 1024;
    private static final int MOST_HEADER_BYTES = 32;

    private byte[] bytes = {};
    private int length;

    /** Encodes the first values, of which there is at least one. Any two must differ by less than a quarter of 2^64. */
    ByteBuffer of(long[] values, int count) {
        int room = (count / BLOCK_VALUES + 2) * (BLOCK_VALUES * Long.BYTES + MOST_HEADER_BYTES);
        bytes = bytes.length < room ? new byte[room] : bytes;
        length = 0;
        putUnsigned(BLOCK_VALUES);
        putUnsigned(1);
        putUnsigned(count);
        putSigned(values[0]);
        for (int from = 1; from < count; from += BLOCK_VALUES) {
            putBlock(values, from, Math.min(count, from + BLOCK_VALUES));
        }
        return ByteBuffer.wrap(bytes, 0, length);
    }

    private void putBlock(long[] values, int from, int to) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int index = from; index < to; index++) {
            long difference = values[index] - values[index - 1];
            least = Math.min(least, difference);
            most = Math.max(most, difference);
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
        putSigned(least);
        bytes[length++] = (byte) (width * Byte.SIZE);
        for (int index = from, at = length; index < to; index++, at += width) {
            LittleEndian.putLong(bytes, at, values[index] - values[index - 1] - least);
        }
        length += BLOCK_VALUES * width;
    }

    private void putSigned(long number) {
        putUnsigned((number << 1) ^ (number >> (Long.SIZE - 1)));
    }

    private void putUnsigned(long number) {
        byte[] digits = Pages.variable(number);
        System.arraycopy(digits, 0, bytes, length, digits.length);
        length += digits.length;
    }
}
