package org.starwright.source.spool;

import java.util.Optional;
import org.starwright.engine.Engine;
import org.starwright.source.Lexicon;

/**
 * Finds texts' numbers in a {@link Lexicon}, for any number of threads. It may lack any entry, since a text that is not
 * found stays a text.
 */
public final class LexiconIndex {
    private static final int MOST_TEXT_LENGTH = 200;
    private static final int ENTRIES_PER_RESULT = 16_384;

    /** An index takes no more than about this share of Java's heap. */
    static final long MOST_BYTES = Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 8);

    private final NumberedTexts texts;

    private LexiconIndex(int entries) {
        this.texts = new NumberedTexts(entries);
    }

    /** Empty if it would not fit in memory. */
    public static Optional<LexiconIndex> of(Engine engine, Lexicon lexicon) {
        if (lexicon.size() * NumberedTexts.LEAST_ENTRY_BYTES > MOST_BYTES) {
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
        if (texts.bytes() < MOST_BYTES) {
            texts.add(lines, from, to, number);
        }
        return to + 1;
    }

    NumberedTexts texts() {
        return texts;
    }
}
