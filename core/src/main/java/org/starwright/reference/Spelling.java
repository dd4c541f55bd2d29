package org.starwright.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/**
 * A text without its case, accents and punctuation, and how far it is from another.
 *
 * @param text the words, with one space between them
 * @param letters the letters and digits alone
 */
record Spelling(String text, String letters) {
    static final int FAR = Integer.MAX_VALUE;

    // Distances are in thousandths of a value's letters mistyped. A missing word lies between one typo in a long
    // value and one in a short value: 'Dominica Republic' is not 'Dominica', and 'Iran' is not 'Iraq'.
    private static final int ALL_LETTERS = 1000;
    private static final int OTHER_WORDS = 120;
    private static final int EXTRA_WORD = 20;
    private static final int EXTRA_SHORT_WORD = 1;
    private static final int INEXACT_WORD = 30;

    /** Shorter words, such as 'of' and 'the', say little about what is meant. */
    private static final int TELLING_LETTERS = 4;

    private static final int LETTERS_OF_WORD_WITH_TYPO = 6;
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");

    static Spelling of(String written) {
        String plain =
                StringUtils.stripAccents(written).toLowerCase(Locale.ROOT).replace("ß", "ss");
        String text = SEPARATORS.matcher(plain).replaceAll(" ").strip();
        return new Spelling(text, text.replace(" ", ""));
    }

    /** How far an entry is from this value: by typos or by whole words, whichever is less. */
    int distanceTo(Spelling entry) {
        int longest = Math.max(letters.length(), entry.letters.length());
        int allowed = longest < 4 ? 0 : longest < 8 ? 1 : longest < 15 ? 2 : 3;
        int typos = typos(letters, entry.letters, allowed);
        int byTypos = typos < 0 ? FAR : typos * ALL_LETTERS / letters.length();
        return byTypos <= OTHER_WORDS ? byTypos : Math.min(byTypos, byWords(words(), entry.words()));
    }

    /** Whether this has all the other's words, and more. */
    boolean addsWordsTo(Spelling other) {
        return text.length() > other.text.length() && words().containsAll(other.words());
    }

    private List<String> words() {
        return new ArrayList<>(Arrays.asList(StringUtils.split(text, ' ')));
    }

    /** Near when each word of one text is in the other, in any order, and the other does not say much more. */
    private static int byWords(List<String> value, List<String> entry) {
        List<String> fewer = value.size() <= entry.size() ? value : entry;
        List<String> extra = value.size() <= entry.size() ? entry : value;
        int distance = OTHER_WORDS;
        int telling = 0;
        List<String> inexact = new ArrayList<>();
        for (String word : fewer) {
            if (!extra.remove(word)) {
                inexact.add(word);
            } else if (isTelling(word)) {
                telling++;
            }
        }
        for (String word : inexact) {
            String match = extra.stream()
                    .filter(other -> isTypo(word, other) || abbreviates(word, other) || abbreviates(other, word))
                    .findFirst()
                    .orElse(null);
            if (match == null) {
                return FAR;
            }
            extra.remove(match);
            distance += INEXACT_WORD;
            telling += isTypo(word, match) ? 1 : 0;
        }
        int extraTelling = (int) extra.stream().filter(Spelling::isTelling).count();
        return telling == 0 || extraTelling > 2 * telling
                ? FAR
                : distance + extraTelling * EXTRA_WORD + (extra.size() - extraTelling) * EXTRA_SHORT_WORD;
    }

    private static boolean isTelling(String word) {
        return word.length() >= TELLING_LETTERS;
    }

    private static boolean isTypo(String word, String other) {
        return Math.max(word.length(), other.length()) >= LETTERS_OF_WORD_WITH_TYPO
                && StringUtils.isAlpha(word)
                && typos(word, other, 1) >= 0;
    }

    /** Such as 'rep' for 'republic' and 'st' for 'saint'. */
    private static boolean abbreviates(String brief, String word) {
        return StringUtils.isAlpha(word)
                && (brief.length() == 2
                        ? word.startsWith(brief.substring(0, 1)) && word.endsWith(brief.substring(1))
                        : brief.length() > 2 && word.startsWith(brief));
    }

    /** The letters added, dropped, replaced or swapped, or -1 if there are more than allowed. */
    private static int typos(String one, String other, int allowed) {
        return Math.abs(one.length() - other.length()) > allowed
                ? -1
                : new DamerauLevenshteinDistance(allowed).apply(one, other);
    }
}
