package org.starwright.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import org.junit.jupiter.api.Test;
import org.starwright.model.Dictionary;
import org.starwright.reference.Forms;

/** The dictionary service must compare texts exactly as the SQL of a load does. */
class QuickFormsTest {
    private static final String AWKWARD = "aAzZiIİıſßẞÆœŁÐǅﬁΣςµÅÅéΐ가각\u1100\u1161\u11a8\u0301\u0345\u0bc6\u0bbe\u3099か"
            + " \t\n\r\f\u000b\u001f\u0085\u00a0\u1680\u2000\u2028\u200b\u3000\ufeff\uffff\0.-'’;;_¿+$\\%𐐀𐐨😀"
            + Character.toString(0x16D63) + Character.toString(0x16D67) + Character.toString(0x10570);

    @Provide
    Arbitrary<List<String>> texts() {
        Arbitrary<Integer> characters = Arbitraries.frequencyOf(
                Tuple.of(9, Arbitraries.of(AWKWARD.codePoints().boxed().toList())),
                Tuple.of(1, Arbitraries.integers().between(1, 0x2FFF)));
        return characters
                .map(Character::toString)
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts))
                .list()
                .ofSize(1000);
    }

    @Property(tries = 2, seed = "11", edgeCases = EdgeCasesMode.NONE)
    void valuesGetTheFormsOfALoad(@ForAll("texts") List<String> texts) {
        Dictionary.Ignored[] all = Dictionary.Ignored.values();
        for (int choice = 0; choice < 1 << all.length; choice++) {
            int chosen = choice;
            assertSameForms(
                    IntStream.range(0, all.length)
                            .filter(bit -> (chosen >> bit & 1) == 1)
                            .mapToObj(bit -> all[bit])
                            .collect(Collectors.toSet()),
                    texts);
        }
    }

    /** Whatever Unicode takes apart may be put together again when accents are taken off. */
    @Test
    void soDoesEveryCharacterThatIsWrittenInParts() {
        assertSameForms(
                Set.of(Dictionary.Ignored.values()),
                IntStream.range(1, 0x20000)
                        .mapToObj(Character::toString)
                        .filter(character -> !Normalizer.isNormalized(character, Normalizer.Form.NFD))
                        .map(character -> Normalizer.normalize(character, Normalizer.Form.NFD))
                        .toList());
    }

    @Property(tries = 1, seed = "12", edgeCases = EdgeCasesMode.NONE)
    void soDoSystems(@ForAll("texts") List<String> texts) {
        List<String> some = texts.subList(0, 150);
        assertThat(some.stream().map(QuickForms::system))
                .isEqualTo(new CharacterTable((dialect, text) -> Forms.system(text)).ask(some));
    }

    private static void assertSameForms(Set<Dictionary.Ignored> ignored, List<String> texts) {
        List<String> loaded = new CharacterTable((dialect, text) -> Forms.value(dialect, ignored, text)).ask(texts);
        List<String> served = QuickForms.ignoring(ignored).values(texts);
        assertThat(IntStream.range(0, texts.size())
                        .filter(index -> !served.get(index).equals(loaded.get(index)))
                        .mapToObj(index -> texts.get(index)
                                .codePoints()
                                .mapToObj(Integer::toHexString)
                                .toList()))
                .as("the texts that differ when ignoring %s", ignored)
                .isEmpty();
    }
}
