package org.starwright.source.stage;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Engine;
import org.starwright.source.Input;
import org.starwright.source.Lexicon;
import org.starwright.source.Staged;
import org.starwright.source.part.RecordPart;
import org.starwright.source.spool.LexiconIndex;
import org.starwright.sql.SqlType;

/** The lexicons that are worth loading for one staging, by their inputs' places. */
final class InputLexicons {
    private static final long LEAST_BYTES = 64 << 20;

    /** Loading an entry costs about as much as finding those of a few rows saves. */
    private static final long BYTES_PER_ENTRY = 200;

    private final Map<Integer, Lexicon> lexicons = new TreeMap<>();
    private final Map<Integer, LexiconIndex> indexes = new HashMap<>();

    void load(Engine engine, StageRequest request) {
        long bytes = request.bytes();
        if (!engine.files().prefersNumbers()
                || !request.parts().stream().allMatch(RecordPart.class::isInstance)
                || bytes < LEAST_BYTES) {
            return;
        }
        for (int place = 0; place < request.inputs().size(); place++) {
            Input input = request.inputs().get(place);
            Lexicon lexicon =
                    SqlType.TEXT.equals(input.type()) ? input.lexicon().get().orElse(null) : null;
            LexiconIndex index = lexicon != null && lexicon.size() * BYTES_PER_ENTRY < bytes
                    ? LexiconIndex.of(engine, lexicon).orElse(null)
                    : null;
            if (lexicon != null && index != null) {
                lexicons.put(place, lexicon);
                indexes.put(place, index);
            }
        }
    }

    Set<Integer> inputs() {
        return lexicons.keySet();
    }

    @Nullable
    LexiconIndex index(int input) {
        return indexes.get(input);
    }

    List<Staged.Numbering> numberings(StageRequest request, Scans scans) {
        return lexicons.entrySet().stream()
                .map(lexicon -> new Staged.Numbering(
                        request.inputs().get(lexicon.getKey()).name(),
                        lexicon.getValue(),
                        scans.texts(lexicon.getKey()) == 0))
                .toList();
    }
}
