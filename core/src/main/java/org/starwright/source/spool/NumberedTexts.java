package org.starwright.source.spool;

import java.util.Arrays;
import org.starwright.source.part.Block;
import org.starwright.source.part.LittleEndian;

/**
 * A hash table from texts to numbers above 0. A byte of each text's hash lies in a bucket of eight, and the buckets are
 * small enough for the processor's cache, so a search mostly reads just one entry. Eight bytes must be readable at any
 * place in a text.
 */
final class NumberedTexts {
    /** What an entry takes at least, with its share of the buckets. */
    static final int LEAST_ENTRY_BYTES = 24;

    private static final int BUCKET_SLOTS = Long.BYTES;
    private static final int ENTRIES_PER_BUCKET = 5;
    private static final int MOST_BUCKETS_SEARCHED = 32;
    private static final int LEAST_ENTRY_WORDS = 2;

    /** How far into an entry is fetched ahead, which is the end of one with up to 24 bytes. */
    private static final int FETCHED_WORD = 3;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final int bucketCount;

    /** Each bucket's tags, from its lowest byte up. A tag has its high bit set, so a full bucket is negative. */
    private final long[] buckets;

    /** For each slot of each bucket, where its entry starts. */
    private final int[] places;

    /** For each entry its length above its number, its last word, and its other words. The first is no text's. */
    private long[] entries;

    private int length = LEAST_ENTRY_WORDS;

    NumberedTexts(int expected) {
        this.bucketCount = expected / ENTRIES_PER_BUCKET + 1;
        this.buckets = new long[bucketCount + MOST_BUCKETS_SEARCHED];
        this.places = new int[buckets.length * BUCKET_SLOTS];
        this.entries = new long[(expected + 2) * LEAST_ENTRY_WORDS + FETCHED_WORD];
    }

    long bytes() {
        return (long) length * Long.BYTES;
    }

    /** Leaves the text out if the buckets near its own are full. */
    void add(byte[] bytes, int from, int to, int number) {
        long hash = Fingerprints.mixed(Fingerprints.of(bytes, from, to));
        int first = bucket(hash);
        for (int bucket = first; bucket < first + MOST_BUCKETS_SEARCHED; bucket++) {
            if (buckets[bucket] >= 0) {
                int slot = firstSlot(~buckets[bucket] & HIGH_BITS);
                buckets[bucket] |= tag(hash) << (slot * Byte.SIZE);
                places[bucket * BUCKET_SLOTS + slot] = length;
                append(bytes, from, to, number);
                return;
            }
        }
    }

    private void append(byte[] bytes, int from, int to, int number) {
        int room = length + LEAST_ENTRY_WORDS + (to - from) / Long.BYTES + FETCHED_WORD;
        if (room > entries.length) {
            entries = Arrays.copyOf(entries, room + room / 2);
        }
        entries[length++] = ((long) (to - from) << Integer.SIZE) | number;
        entries[length++] = lastWord(bytes, from, to);
        for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
            entries[length++] = LittleEndian.getLong(bytes, at);
        }
    }

    /** A text's number, or 0. */
    int find(byte[] bytes, int from, int to) {
        long hash = Fingerprints.mixed(Fingerprints.of(bytes, from, to));
        int first = bucket(hash);
        for (int bucket = first; bucket < first + MOST_BUCKETS_SEARCHED; bucket++) {
            for (long slots = tagged(bucket, hash); slots != 0; slots &= slots - 1) {
                int number = numberAt(places[bucket * BUCKET_SLOTS + firstSlot(slots)], bytes, from, to);
                if (number != 0) {
                    return number;
                }
            }
            if (buckets[bucket] >= 0) {
                break;
            }
        }
        return 0;
    }

    /**
     * Puts the number, or 0, of each row's cell in {@code found}, which has room for one more. Each step is taken for all
     * rows before the next, so that the processor waits for many entries at once.
     */
    void find(Block block, int column, long[] found) {
        fingerprint(block, column, found);
        chooseSlots(found, block.rows());
        found[block.rows()] = fetchEntries(found, block.rows());
        compare(block, column, found);
    }

    private static void fingerprint(Block block, int column, long[] found) {
        byte[] bytes = block.bytes();
        int[] ends = block.ends();
        for (int row = 0, cell = column; row < block.rows(); row++, cell += block.width()) {
            found[row] = Fingerprints.of(bytes, ends[cell] + 1, ends[cell + 1]);
        }
    }

    /** The likeliest slot, which for a text without any is the next bucket's first. */
    private void chooseSlots(long[] found, int rows) {
        for (int row = 0; row < rows; row++) {
            long hash = Fingerprints.mixed(found[row]);
            int bucket = bucket(hash);
            found[row] = (long) bucket * BUCKET_SLOTS + firstSlot(tagged(bucket, hash));
        }
    }

    /** Turns slots into places. The sum only keeps the compiler from dropping the reads. */
    private long fetchEntries(long[] found, int rows) {
        for (int row = 0; row < rows; row++) {
            found[row] = places[(int) found[row]];
        }
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            sum += entries[(int) found[row]] + entries[(int) found[row] + FETCHED_WORD];
        }
        return sum;
    }

    private void compare(Block block, int column, long[] found) {
        byte[] bytes = block.bytes();
        int[] ends = block.ends();
        for (int row = 0, cell = column; row < block.rows(); row++, cell += block.width()) {
            int number = numberAt((int) found[row], bytes, ends[cell] + 1, ends[cell + 1]);
            found[row] = number != 0 ? number : find(bytes, ends[cell] + 1, ends[cell + 1]);
        }
    }

    /** The entry's number if it has this text, else 0. */
    private int numberAt(int place, byte[] bytes, int from, int to) {
        if (entries[place] >>> Integer.SIZE != to - from) {
            return 0;
        }
        long difference = entries[place + 1] ^ lastWord(bytes, from, to);
        for (int at = from, word = place + 2; at < to - Long.BYTES; at += Long.BYTES, word++) {
            difference |= entries[word] ^ LittleEndian.getLong(bytes, at);
        }
        return difference == 0 ? (int) entries[place] : 0;
    }

    private static long lastWord(byte[] bytes, int from, int to) {
        return to - from < Long.BYTES
                ? LittleEndian.getLong(bytes, from) & ((1L << ((to - from) * Byte.SIZE)) - 1)
                : LittleEndian.getLong(bytes, to - Long.BYTES);
    }

    private int bucket(long hash) {
        return Fingerprints.share(hash, bucketCount);
    }

    private static long tag(long hash) {
        return ((hash >>> 24) & 0x7F) | 0x80;
    }

    /** The high bit of each slot that has the hash's tag, and perhaps of some after the first such. */
    private long tagged(int bucket, long hash) {
        long differences = buckets[bucket] ^ (tag(hash) * LOW_BITS);
        return (differences - LOW_BITS) & ~differences & HIGH_BITS;
    }

    private static int firstSlot(long highBits) {
        return Long.numberOfTrailingZeros(highBits) >>> 3;
    }
}
