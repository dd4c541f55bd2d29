package org.starwright.source.spool;

import org.starwright.source.part.LittleEndian;

/** One number, never 0, for a text. Eight bytes must be readable at any place in the text. */
final class Fingerprints {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** Above all fingerprints of texts of under eight bytes. */
    private static final long LEAST_FULL_WORD = 1L << 57;

    private Fingerprints() {}

    /** A short text is its own fingerprint, which is positive. Texts that share a negative one may differ. */
    static long of(byte[] bytes, int from, int to) {
        long first = LittleEndian.getLong(bytes, from);
        if (to - from < Long.BYTES) {
            long end = 1L << ((to - from) * Byte.SIZE);
            return (first & (end - 1)) | end;
        }
        if (to - from == Long.BYTES && first >= LEAST_FULL_WORD) {
            return first;
        }
        long hash = LittleEndian.getLong(bytes, to - Long.BYTES);
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft(hash * MIXER, 29) + LittleEndian.getLong(bytes, at);
        }
        return Long.rotateLeft(hash * MIXER, 29) | Long.MIN_VALUE;
    }

    /** Its place in a hash table with that many slots. */
    static int slot(long fingerprint, int slots) {
        return share(mixed(fingerprint), slots);
    }

    /** A hash in whose upper bits all of the fingerprint's have a say. */
    static long mixed(long fingerprint) {
        long product = fingerprint * MIXER;
        return (product ^ (product >>> 32)) * MIXER;
    }

    /** Which of so many equal ranges the hash lies in. */
    static int share(long hash, int ranges) {
        return (int) (((hash >>> 32) * ranges) >>> 32);
    }
}
