package org.starwright.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/** Files that are large enough to be staged with numbers in place of known texts. */
class LexiconTest {
    private static final int ENTRIES = 20_000;
    private static final int ROWS = 150_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"%d", "C%07d", "é%06d", "1 %d, \"x\"", "a long key that differs at %d, in its middle"})
    void givesEachKnownTextItsNumberAndKeepsTheOthers(String pattern) {
        Random random = new Random(pattern.length());
        List<Integer> picked = random.ints(ROWS, 0, ENTRIES + 500).boxed().toList();
        String filler = "x".repeat(450);
        String text = picked.stream()
                .map(entry -> entry == 0 ? "" : (entry % 50 == 0 ? " " : "") + pattern.formatted(entry))
                .map(cell -> (cell.contains(",") ? '"' + cell.replace("\"", "\"\"") + '"' : cell) + "," + filler)
                .collect(Collectors.joining("\n", "id,filler\n", "\n"));
        try (Reading reading = new Reading(folder)) {
            Scratch known = reading.engine.upload(
                    "known",
                    List.of(new Column("number", SqlType.INTEGER), new Column("text", SqlType.TEXT)),
                    IntStream.rangeClosed(1, ENTRIES)
                            .mapToObj(entry -> new Row(List.of(entry * 1000L, pattern.formatted(entry))))
                            .iterator());
            Input input = new Input(
                    "id",
                    "id",
                    SqlType.TEXT,
                    null,
                    true,
                    false,
                    false,
                    Reading.MODEL,
                    () -> Optional.of(new Lexicon(known.name(), ENTRIES)));

            Staged staged = reading.reader.stage(
                    "things", List.of(reading.file("t.csv", text)), List.of(input), reading.options, Memory.NONE, true);

            assertThat(staged.numberings()).extracting(Staged.Numbering::whole).containsExactly(false);
            assertThat(reading.engine.query("SELECT _number_id, id FROM " + staged.rows() + " ORDER BY _row").stream()
                            .map(row -> row.number(0) + "|" + row.text(1))
                            .toList())
                    .isEqualTo(picked.stream()
                            .map(entry -> entry <= ENTRIES ? entry * 1000L + "|" : "0|" + pattern.formatted(entry))
                            .toList());
        }
    }
}
