package org.starwright.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.starwright.reference.Suggestions.Entry;

class SuggestionsTest {
    private static final Suggestions NAMES = new Suggestions(List.of(
            new Entry("Female", "F"),
            new Entry("Male", "M"),
            new Entry("Łódź", "LCJ"),
            new Entry("Dominica", "DMA"),
            new Entry("Dominican Republic", "DOM"),
            new Entry("Iran (Islamic Republic of)", "IRN"),
            new Entry("Iraq", "IRQ"),
            new Entry("Gambia", "GMB"),
            new Entry("Zambia", "ZMB"),
            new Entry("Saint Lucia", "LCA"),
            new Entry("Trinidad and Tobago", "TTO"),
            new Entry("Samoa", "WSM"),
            new Entry("American Samoa", "ASM"),
            new Entry("USA", "USA"),
            new Entry("Colour", "C"),
            new Entry("Color", "C"),
            new Entry("A+", "AP"),
            new Entry("A-", "AN")));

    @ParameterizedTest
    @CsvSource({
        "Femal, F",
        "Mael, M",
        "LODZ, LCJ",
        "u.s.a., USA",
        "Dominica Republic, DOM",
        "Iran, IRN",
        "The Gambia, GMB",
        "St. Lucia, LCA",
        "Trinidad &Tobago, TTO",
        "Lucia Saint, LCA",
        "Colonr, C"
    })
    void suggestsANearEntry(String value, String code) {
        assertThat(NAMES.nearest(value)).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource({"Kambia", "Eastern Samoa", "A", "USB", "Atlantis", "of", "?", "''"})
    void suggestsNothingWhenNoneOrSeveralAreNear(String value) {
        assertThat(NAMES.nearest(value)).isNull();
    }

    @Test
    void findsALongNameByItsFirstWordAmongManyShortOnes() {
        List<Entry> entries = new ArrayList<>(List.of(new Entry("Iran (Islamic Republic of)", "IRN")));
        IntStream.rangeClosed('a', 'z').forEach(letter -> {
            entries.add(new Entry("IX" + Character.toString(letter), "other"));
            entries.add(new Entry(Character.toString(letter) + "XN", "other"));
        });
        assertThat(new Suggestions(entries).nearest("Iran")).isEqualTo("IRN");
    }

    @Test
    void anEmptyDictionarySuggestsNothing() {
        assertThat(new Suggestions(List.of()).nearest("Female")).isNull();
    }

    @Test
    void tellsApartEntriesThatDifferInADigit() {
        Suggestions products = new Suggestions(IntStream.range(10_000, 30_000)
                .mapToObj(number -> new Entry("Product " + number, "P" + number))
                .toList());
        for (int number = 10_000; number < 30_000; number += 97) {
            assertThat(products.nearest("Prodcut " + number)).isEqualTo("P" + number);
            assertThat(products.nearest("New product " + number)).isEqualTo("P" + number);
            assertThat(products.nearest("Product " + number / 10 + "x")).isNull();
        }
    }

    @Property(tries = 10, seed = "3")
    void findsTheEntryBehindOneTypo(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> words = Stream.generate(() -> random.ints(8 + random.nextInt(12), 'a', 'z' + 1)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .limit(2000)
                .toList();
        Suggestions suggestions = new Suggestions(
                words.stream().map(word -> new Entry(word, word)).toList());
        for (String word : words.subList(0, 200)) {
            int at = random.nextInt(word.length());
            String typo =
                    word.substring(0, at) + (random.nextBoolean() ? "x" : "") + word.substring(at + random.nextInt(2));
            assertThat(suggestions.nearest(typo)).isEqualTo(word);
        }
    }
}
