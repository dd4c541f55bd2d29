package org.starwright.source.spool;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.starwright.source.part.Block;

class NumberedTextsTest {
    /** With so few letters, many texts differ from another only in one place or in their length. */
    private static String text(Random random, int longest) {
        return IntStream.range(0, random.nextInt(longest + 1))
                .mapToObj(place ->
                        random.nextInt(longest) < 3 ? List.of("\0", "b", "é").get(random.nextInt(3)) : "a")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 9, 17, 60})
    void findsWhatAMapFinds(int longest) {
        Random random = new Random(longest);
        Map<String, Integer> numbers = new HashMap<>();
        IntStream.range(0, 3000).forEach(i -> numbers.put(text(random, longest), Integer.MAX_VALUE - i));
        NumberedTexts texts = new NumberedTexts(numbers.size());
        numbers.forEach((text, number) -> add(texts, text, number));

        List<String> sought =
                IntStream.range(0, 2000).mapToObj(i -> text(random, longest)).toList();

        assertThat(find(texts, sought))
                .contains(0)
                .isEqualTo(sought.stream()
                        .map(text -> numbers.getOrDefault(text, 0))
                        .toList());
    }

    @Test
    void leavesOutWhatItHasNoRoomFor() {
        NumberedTexts texts = new NumberedTexts(1);
        List<String> added =
                IntStream.range(0, 1000).mapToObj(i -> "entry " + i).toList();
        IntStream.range(0, added.size()).forEach(i -> add(texts, added.get(i), i + 1));

        List<Integer> found = find(texts, added);

        assertThat(found.subList(0, 256))
                .isEqualTo(IntStream.rangeClosed(1, 256).boxed().toList());
        assertThat(found.subList(256, found.size())).containsOnly(0);
    }

    private static void add(NumberedTexts texts, String text, int number) {
        byte[] bytes = (text + "-".repeat(Long.BYTES)).getBytes(StandardCharsets.UTF_8);
        texts.add(bytes, 0, bytes.length - Long.BYTES, number);
    }

    private static List<Integer> find(NumberedTexts texts, List<String> sought) {
        Block block = new Block();
        block.reset(1);
        for (String text : sought) {
            byte[] line = (text + ",\n").getBytes(StandardCharsets.UTF_8);
            int cell = 1 + block.rows() * block.width();
            block.ends()[cell] = block.length() + line.length - 2;
            block.ends()[cell + 1] = block.length() + line.length - 1;
            block.addLines(line, 0, line.length, 1);
        }
        long[] found = new long[sought.size() + 1];
        texts.find(block, 0, found);
        return Arrays.stream(found, 0, sought.size()).mapToObj(Math::toIntExact).toList();
    }
}
