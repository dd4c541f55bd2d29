package org.starwright.source.convert;

import org.starwright.source.part.LittleEndian;

/** Eight decimal digits at a time, one to a byte, with the first in the lowest. */
final class Digits {
    private static final long ONES = 0x0101010101010101L;

    private Digits() {}

    static long at(byte[] bytes, int from) {
        return LittleEndian.getLong(bytes, from) ^ ('0' * ONES);
    }

    /** Whether each byte was a digit. */
    static boolean areAll(long digits) {
        return (((digits + 0x76 * ONES) | digits) & (ONES << 7)) == 0;
    }

    static long value(long digits) {
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00ff_00ff_00ff_00ffL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_ffff_0000_ffffL;
        return (fours * 10_000 + (fours >>> 32)) & 0xffff_ffffL;
    }
}
