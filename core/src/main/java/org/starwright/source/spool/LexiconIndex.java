package org.starwright.source.spool;

import java.util.Arrays;
import java.util.Optional;
import org.starwright.engine.Engine;
import org.starwright.source.Lexicon;
import org.starwright.source.part.Block;
import org.starwright.source.part.LittleEndian;

/**
 * Finds texts' numbers in a {@link Lexicon}, for any number of threads. It may lack any entry, since a text that is not
 * found stays a text.
 */
public final class LexiconIndex {
    private static final int SLOTS_PER_ENTRY = 2;
    private static final int MOST_PROBES = 128;
    private static final int MOST_TEXT_LENGTH = 200;
    private static final int ENTRIES_PER_RESULT = 16_384;

    /** An index takes no more than about this share of Java's heap. */
    static final long MOST_BYTES = Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 8);

    private final int slotCount;

    /** For each slot a fingerprint, and then the place of its text above its number. */
    private final long[] slots;

    /** The length and bytes of each text that its fingerprint does not tell. */
    private byte[] texts = new byte[256];

    private int length;

    private LexiconIndex(int entries) {
        this.slotCount = entries * SLOTS_PER_ENTRY + 1;
        this.slots = new long[2 * (slotCount + MOST_PROBES)];
    }

    /** Empty if it would not fit in memory. */
    public static Optional<LexiconIndex> of(Engine engine, Lexicon lexicon) {
        if (lexicon.size() * SLOTS_PER_ENTRY * 2 * Long.BYTES > MOST_BYTES) {
            return Optional.empty();
        }
        LexiconIndex index = new LexiconIndex((int) lexicon.size());
        // The driver takes far longer over many short texts than over a few long ones.
        engine.streamUtf8(
                """
                SELECT string_agg(concat(number, ' ', l.text), chr(10)) || chr(10) || repeat(' ', %s) AS text FROM %s l
                WHERE number <= %s AND length(l.text) <= %s AND NOT contains(l.text, chr(10))
                GROUP BY number - number %% %s""".formatted(Long.BYTES, lexicon.relation(), Integer.MAX_VALUE, MOST_TEXT_LENGTH, ENTRIES_PER_RESULT),
                index::addLines);
        return Optional.of(index);
    }

    private void addLines(byte[] lines) {
        for (int at = 0; at < lines.length - Long.BYTES; ) {
            at = addLine(lines, at);
        }
    }

    private int addLine(byte[] lines, int start) {
        int number = 0;
        int from = start;
        while (lines[from++] != ' ') {
            number = number * 10 + lines[from - 1] - '0';
        }
        int to = from;
        while (lines[to] != '\n') {
            to++;
        }
        long fingerprint = Fingerprints.of(lines, from, to);
        int slot = search(fingerprint);
        if (slots[slot] == 0 && length < MOST_BYTES) {
            slots[slot] = fingerprint;
            slots[slot + 1] = ((long) length << Integer.SIZE) | number;
            if (fingerprint < 0) {
                keep(lines, from, to);
            }
        }
        return to + 1;
    }

    private void keep(byte[] bytes, int from, int to) {
        int end = length + Integer.BYTES + to - from;
        if (end > texts.length) {
            texts = Arrays.copyOf(texts, 2 * end);
        }
        LittleEndian.putInt(texts, length, to - from);
        System.arraycopy(bytes, from, texts, length + Integer.BYTES, to - from);
        length = end;
    }

    /** The slot with that fingerprint, else the first free one, else one that holds another. */
    private int search(long fingerprint) {
        int slot = 2 * Fingerprints.slot(fingerprint, slotCount);
        int last = slot + 2 * (MOST_PROBES - 1);
        while (slots[slot] != fingerprint && slots[slot] != 0 && slot < last) {
            slot += 2;
        }
        return slot;
    }

    /** A text's number, or 0. */
    long find(byte[] bytes, int from, int to) {
        return verified(entry(Fingerprints.of(bytes, from, to)), bytes, from, to);
    }

    /** The place and number for a fingerprint, with the top bit set if the text must be compared; 0 if there is none. */
    private long entry(long fingerprint) {
        int slot = search(fingerprint);
        return slots[slot] == fingerprint ? slots[slot + 1] | (fingerprint & Long.MIN_VALUE) : 0;
    }

    private long verified(long entry, byte[] bytes, int from, int to) {
        if (entry < 0) {
            int start = place(entry) + Integer.BYTES;
            if (!Arrays.equals(texts, start, start + LittleEndian.getInt(texts, place(entry)), bytes, from, to)) {
                return 0;
            }
        }
        return (int) entry;
    }

    private static int place(long entry) {
        return (int) (entry >>> Integer.SIZE) & Integer.MAX_VALUE;
    }

    /**
     * Puts the number, or 0, of each row's cell in {@code found}, which has room for one more. A large index lies outside
     * the processor's caches, so what is about to be searched is first fetched for all rows at once.
     */
    void find(Block block, int column, long[] found) {
        int rows = block.rows();
        fingerprint(block, column, found);
        found[rows] = fetchSlots(found, rows);
        found[rows] += findEntries(found, rows);
        verify(block, column, found);
    }

    private static void fingerprint(Block block, int column, long[] found) {
        int[] ends = block.ends();
        for (int row = 0, cell = column; row < block.rows(); row++, cell += block.width()) {
            found[row] = Fingerprints.of(block.bytes(), ends[cell] + 1, ends[cell + 1]);
        }
    }

    private long fetchSlots(long[] fingerprints, int rows) {
        long fetched = 0;
        for (int row = 0; row < rows; row++) {
            int slot = 2 * Fingerprints.slot(fingerprints[row], slotCount);
            fetched += slots[slot] + slots[slot + 3];
        }
        return fetched;
    }

    private long findEntries(long[] found, int rows) {
        long fetched = 0;
        for (int row = 0; row < rows; row++) {
            found[row] = entry(found[row]);
        }
        for (int row = 0; length > 0 && row < rows; row++) {
            fetched += texts[Math.min(place(found[row]), length - 1)];
        }
        return fetched;
    }

    private void verify(Block block, int column, long[] found) {
        int[] ends = block.ends();
        for (int row = 0, cell = column; row < block.rows(); row++, cell += block.width()) {
            found[row] = verified(found[row], block.bytes(), ends[cell] + 1, ends[cell + 1]);
        }
    }
}
