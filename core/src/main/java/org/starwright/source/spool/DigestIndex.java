package org.starwright.source.spool;

import java.util.BitSet;
import java.util.Optional;
import java.util.stream.LongStream;
import org.starwright.engine.Engine;
import org.starwright.source.Familiarity;

/** Finds stored rows' places by their digests, for any number of threads. */
public final class DigestIndex {
    private static final int SLOTS_PER_ROW = 2;
    private static final int BYTES_PER_ROW = 2 * Long.BYTES + SLOTS_PER_ROW * Integer.BYTES;

    /** No row's digest is negative. */
    private static final long NONE = -1;

    private final long[] numbers;
    private final long[] digests;

    /** One more than a place, or 0. */
    private final int[] slots;

    private int size;

    private DigestIndex(int rows) {
        this.numbers = new long[rows];
        this.digests = new long[rows + 1];
        this.slots = new int[rows * SLOTS_PER_ROW + 1];
    }

    /**
     * Empty if it would not fit in memory.
     *
     * @param salt what the stored digests have that those of {@link RowDigests} lack
     */
    public static Optional<DigestIndex> of(Engine engine, Familiarity.Stored stored, long salt) {
        if (stored.size() * BYTES_PER_ROW > LexiconIndex.MOST_BYTES) {
            return Optional.empty();
        }
        DigestIndex index = new DigestIndex((int) stored.size());
        engine.streamNumbers(
                "SELECT number, coalesce(xor(digest, %s), %s) FROM %s s".formatted(salt, NONE, stored.relation()),
                index::add);
        index.digests[index.size] = NONE;
        return Optional.of(index);
    }

    private void add(long[][] columns) {
        int first = size;
        size += columns[0].length;
        System.arraycopy(columns[0], 0, numbers, first, size - first);
        System.arraycopy(columns[1], 0, digests, first, size - first);
        for (int place = first; place < size; place++) {
            if (digests[place] != NONE) {
                slots[search(digests[place])] = place + 1;
            }
        }
    }

    /** The slot of that digest, or else a free one. */
    private int search(long digest) {
        int slot = Fingerprints.slot(digest, slots.length);
        while (slots[slot] != 0 && digests[slots[slot] - 1] != digest) {
            slot = slot + 1 == slots.length ? 0 : slot + 1;
        }
        return slot;
    }

    /** A digest's place, or -1. An extract mostly keeps its order, so the place after the last one found is tried first. */
    int find(long digest, int last) {
        return digests[last + 1] == digest ? last + 1 : slots[search(digest)] - 1;
    }

    /** The numbers of the rows at all other places. */
    public LongStream numbersBesides(BitSet places) {
        BitSet others = new BitSet();
        others.set(0, size);
        others.andNot(places);
        return others.stream().mapToLong(place -> numbers[place]);
    }
}
