package org.starwright.explore;

import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.starwright.engine.Dialect;
import org.starwright.engine.Engine;
import org.starwright.engine.Row;
import org.starwright.engine.Scratch;
import org.starwright.engine.duckdb.DuckDb;
import org.starwright.sql.Column;
import org.starwright.sql.SqlType;

/**
 * Does in Java what a SQL expression does to each character of a text. It learns that from the engine, a block of Unicode
 * at a time, and so agrees with it whichever versions of Unicode the two know.
 */
final class CharacterTable {
    private static final int BLOCK = 4096;

    private final BiFunction<Dialect, String, String> expression;

    /** For each block, what differs from the character itself. */
    private final AtomicReferenceArray<@Nullable String @Nullable []> blocks =
            new AtomicReferenceArray<>(Character.MAX_CODE_POINT / BLOCK + 1);

    CharacterTable(BiFunction<Dialect, String, String> expression) {
        this.expression = expression;
    }

    /** Null for a text with a character whose fate may depend on its neighbours. */
    @Nullable
    String apply(String text) {
        StringBuilder result = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); ) {
            int character = text.codePointAt(index);
            if (!standsAlone(character)) {
                return null;
            }
            String image = block(character / BLOCK)[character % BLOCK];
            if (image == null) {
                result.appendCodePoint(character);
            } else {
                result.append(image);
            }
            index += Character.charCount(character);
        }
        return result.toString();
    }

    /** A character that is newer than Java may be one that the engine joins to the one before it. */
    private static boolean standsAlone(int character) {
        return character < 0x80
                ? character != 0
                : Character.getType(character) != Character.SURROGATE
                        && !isJamo(character)
                        && Character.isDefined(character);
    }

    private static boolean isJamo(int character) {
        return character >= 0x1100 && character <= 0x11FF;
    }

    private @Nullable String[] block(int number) {
        @Nullable String[] known = blocks.get(number);
        return known == null ? learn(number) : known;
    }

    /** Each character is tried between two digits, where nothing trims or joins it. */
    private synchronized @Nullable String[] learn(int number) {
        @Nullable String[] known = blocks.get(number);
        if (known != null) {
            return known;
        }
        int[] characters = IntStream.range(number * BLOCK, (number + 1) * BLOCK)
                .filter(CharacterTable::standsAlone)
                .toArray();
        List<String> results = ask(IntStream.of(characters)
                .mapToObj(character -> "0" + Character.toString(character) + "0")
                .toList());
        @Nullable String[] images = new String[BLOCK];
        for (int index = 0; index < characters.length; index++) {
            String image = results.get(index).substring(1, results.get(index).length() - 1);
            if (!image.equals(Character.toString(characters[index]))) {
                images[characters[index] % BLOCK] = image;
            }
        }
        blocks.set(number, images);
        return images;
    }

    /** The expression's own result for each whole text. */
    List<String> ask(List<String> texts) {
        try (Engine engine = DuckDb.inMemory(ZoneOffset.UTC)) {
            Scratch asked = engine.upload(
                    "texts",
                    List.of(new Column("text", SqlType.TEXT)),
                    texts.stream().map(text -> new Row(List.of(text))).iterator());
            return engine
                    .query("SELECT %s FROM %s".formatted(expression.apply(engine.dialect(), "text"), asked))
                    .stream()
                    .map(row -> row.text(0))
                    .toList();
        }
    }
}
