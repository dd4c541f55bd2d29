package org.starwright.reference;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Finds the few texts that look most like a given one, with a bounded amount of work however many there are. It looks
 * only at texts that share one of the given text's rarest runs of three characters, and ranks them by a fingerprint of
 * all their runs.
 */
final class TrigramIndex {
    private static final int BUCKET_BITS = 18;
    private static final int FINGERPRINT_LONGS = 4;
    private static final int MOST_RESULTS = 24;

    /** A typo makes up to four runs that the right text lacks, so at least five are followed. */
    private static final int LEAST_TRIGRAMS = 5;

    private static final int USUAL_VISITS = 4_000;
    private static final int MOST_VISITS = 40_000;

    /** The texts with the trigram {@code t} are {@code holders[starts[t]]} up to {@code holders[starts[t + 1]]}. */
    private final int[] starts = new int[(1 << BUCKET_BITS) + 1];

    private final int[] holders;
    private final long[] fingerprints;
    private final int[] lastSearch;
    private int search;

    TrigramIndex(List<String> texts) {
        fingerprints = new long[texts.size() * FINGERPRINT_LONGS];
        lastSearch = new int[texts.size()];
        for (int text = 0; text < texts.size(); text++) {
            int[] trigrams = trigrams(texts.get(text));
            System.arraycopy(fingerprint(trigrams), 0, fingerprints, text * FINGERPRINT_LONGS, FINGERPRINT_LONGS);
            for (int trigram : trigrams) {
                starts[trigram]++;
            }
        }
        for (int trigram = 1; trigram < starts.length; trigram++) {
            starts[trigram] += starts[trigram - 1];
        }
        holders = new int[starts[starts.length - 1]];
        for (int text = 0; text < texts.size(); text++) {
            for (int trigram : trigrams(texts.get(text))) {
                holders[--starts[trigram]] = text;
            }
        }
    }

    /** The places of the most similar texts in the indexed list, in no order. */
    int[] mostAlike(String text) {
        search++;
        int[] trigrams = trigrams(text);
        long[] fingerprint = fingerprint(trigrams);
        PriorityQueue<Long> worstFirst = new PriorityQueue<>(Comparator.reverseOrder());
        long worst = Long.MAX_VALUE;
        int visits = 0;
        int followed = 0;
        for (int trigram : rarestFirst(trigrams)) {
            if (followed++ >= LEAST_TRIGRAMS && visits + frequency(trigram) > USUAL_VISITS) {
                break;
            }
            for (int at = starts[trigram]; at < starts[trigram + 1] && visits < MOST_VISITS; at++, visits++) {
                int holder = holders[at];
                if (lastSearch[holder] == search) {
                    continue;
                }
                lastSearch[holder] = search;
                long ranked = ranked(difference(fingerprint, holder), holder);
                if (ranked < worst) {
                    worstFirst.add(ranked);
                    if (worstFirst.size() > MOST_RESULTS) {
                        worst = worstFirst.remove();
                    }
                }
            }
        }
        return worstFirst.stream().mapToInt(Long::intValue).toArray();
    }

    private int[] rarestFirst(int[] trigrams) {
        return Arrays.stream(trigrams)
                .filter(trigram -> frequency(trigram) > 0)
                .mapToLong(trigram -> ranked(frequency(trigram), trigram))
                .sorted()
                .distinct()
                .mapToInt(ranked -> (int) ranked)
                .toArray();
    }

    /** One number that sorts by the rank, and holds the item in its lower half. */
    private static long ranked(int rank, int item) {
        return ((long) rank << Integer.SIZE) | item;
    }

    private int frequency(int trigram) {
        return starts[trigram + 1] - starts[trigram];
    }

    /** Runs that only one side adds, as a further word does, count for less than runs in which the two differ. */
    private int difference(long[] fingerprint, int holder) {
        int lacking = 0;
        int added = 0;
        for (int part = 0; part < FINGERPRINT_LONGS; part++) {
            long theirs = fingerprints[holder * FINGERPRINT_LONGS + part];
            lacking += Long.bitCount(fingerprint[part] & ~theirs);
            added += Long.bitCount(theirs & ~fingerprint[part]);
        }
        return 8 * Math.min(lacking, added) + Math.max(lacking, added);
    }

    private static long[] fingerprint(int[] trigrams) {
        long[] bits = new long[FINGERPRINT_LONGS];
        for (int trigram : trigrams) {
            bits[trigram / Long.SIZE % FINGERPRINT_LONGS] |= 1L << (trigram % Long.SIZE);
        }
        return bits;
    }

    /** Each run's hash. Padding gives a word the same runs wherever it stands, and a short word enough of them. */
    private static int[] trigrams(String text) {
        String padded = "  " + text.replace(" ", "  ") + "  ";
        int[] trigrams = new int[padded.length() - 2];
        for (int at = 0; at < trigrams.length; at++) {
            long run = ((long) padded.charAt(at) << 32) | ((long) padded.charAt(at + 1) << 16) | padded.charAt(at + 2);
            trigrams[at] = (int) ((run * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - BUCKET_BITS));
        }
        return trigrams;
    }
}
