package org.starwright.source.spool;

import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.starwright.source.part.LittleEndian;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/**
 * Texts, as a dictionary for as long as they repeat, so that the engine hashes and compares each only once. A dictionary
 * may hold a text twice, so the search for an earlier one gives up early.
 */
final class TextChunk extends Chunk {
    private static final int MOST_SLOTS = 1 << 17;
    private static final int MOST_PROBES = 6;
    private static final int LEAST_VALUES_JUDGED = 1000;
    /** If so many first values have hardly a repeat, there are too many distinct ones for a dictionary. */
    private static final int FIRST_VALUES = 4096;

    private static final int LEAST_FIRST_REPEATS = FIRST_VALUES / 50;

    private final String name;

    /** Each entry's length and bytes, which is Parquet's plain encoding. */
    private byte[] entries = new byte[256];

    private int length;
    private int entryCount;
    private int[] entryOfValue = new int[16];

    /** The entries that earlier row groups have left in the dictionary. */
    private int inherited;

    /** Entries' numbers, from 1. */
    private int[] slots = new int[16];

    private long[] fingerprints = new long[16];
    private int[] places = new int[16];

    private boolean repeats = true;

    TextChunk(String name) {
        this.name = name;
    }

    /** Eight bytes must be readable at any place in the text. */
    void add(int row, byte[] bytes, int from, int to) {
        if (count == entryOfValue.length) {
            entryOfValue = Arrays.copyOf(entryOfValue, 2 * count);
            repeats &= count != FIRST_VALUES || count - entryCount >= LEAST_FIRST_REPEATS;
        }
        entryOfValue[count] = repeats ? find(bytes, from, to) : append(bytes, from, to);
        filled(row);
    }

    private int find(byte[] bytes, int from, int to) {
        long fingerprint = Fingerprints.of(bytes, from, to);
        int slot = Fingerprints.slot(fingerprint, slots.length);
        for (int probe = 0; probe < MOST_PROBES && slots[slot] != 0; probe++) {
            int entry = slots[slot] - 1;
            if (fingerprints[entry] == fingerprint && (fingerprint > 0 || holds(places[entry], bytes, from, to))) {
                return entry;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        note(slot, fingerprint);
        return append(bytes, from, to);
    }

    private void note(int slot, long fingerprint) {
        if (entryCount == places.length) {
            places = Arrays.copyOf(places, 2 * entryCount);
            fingerprints = Arrays.copyOf(fingerprints, 2 * entryCount);
        }
        places[entryCount] = length;
        fingerprints[entryCount] = fingerprint;
        slots[slot] = entryCount + 1;
        if (entryCount * 8 > slots.length && slots.length < MOST_SLOTS) {
            slots = new int[Math.min(MOST_SLOTS, slots.length * 8)];
        }
    }

    private boolean holds(int place, byte[] bytes, int from, int to) {
        int start = place + Integer.BYTES;
        return Arrays.equals(entries, start, start + LittleEndian.getInt(entries, place), bytes, from, to);
    }

    private int append(byte[] bytes, int from, int to) {
        int end = length + Integer.BYTES + to - from;
        if (end > entries.length) {
            entries = Arrays.copyOf(entries, 2 * end);
        }
        LittleEndian.putInt(entries, length, to - from);
        System.arraycopy(bytes, from, entries, length + Integer.BYTES, to - from);
        length = end;
        return entryCount++;
    }

    @Override
    Column column() {
        return new Column(name, SqlType.TEXT);
    }

    @Override
    SchemaElement schema() {
        return new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.OPTIONAL)
                .setType(Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.UTF8);
    }

    @Override
    void writeValues(Pages.OfColumn pages, Statistics statistics) throws IOException {
        if (count == 0) {
            pages.writePlain(0, page -> {});
            return;
        }
        Pages.Values values = page -> page.put(entries, 0, length);
        if (entryCount == count && inherited == 0) {
            pages.writePlain(length, values);
        } else {
            pages.writeByDictionary(entryCount, length, values, entryOfValue, count);
        }
        repeats &= count < LEAST_VALUES_JUDGED || entryCount - inherited < count / 3;
        if (!repeats || entryCount > count / 4) {
            Arrays.fill(slots, 0);
            length = 0;
            entryCount = 0;
        }
        inherited = entryCount;
    }
}
