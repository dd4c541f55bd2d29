package org.starwright.semantic;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A piece of a formula or a condition.
 *
 * @param path the parts of a name such as {@code Placed.Year} or {@code [Net sales]}, unquoted; else empty
 */
record Token(String text, List<String> path) {
    private static final String PART =
            "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+|\\[(?:[^\\]]++|\\]\\])++\\]|\"(?:[^\"]++|\"\")++\"";
    private static final Pattern PARTS = Pattern.compile(PART);
    private static final Pattern TOKEN = Pattern.compile(
            "\\s++|--[^\\n]*+|'(?:[^']++|'')*+'|\\d*+\\.?\\d++(?:[eE][-+]?\\d++)?|\\d++|(?<name>(?:%1$s)(?:\\.(?:%1$s))*+)|[<>!]=|<>|."
                    .formatted(PART),
            Pattern.DOTALL);

    /** The pieces, which together are the whole text. */
    static List<Token> split(String text) {
        List<Token> tokens = new ArrayList<>();
        Matcher token = TOKEN.matcher(text);
        while (token.find()) {
            tokens.add(new Token(
                    token.group(),
                    token.group("name") == null
                            ? List.of()
                            : PARTS.matcher(token.group())
                                    .results()
                                    .map(part -> unquoted(part.group()))
                                    .toList()));
        }
        return tokens;
    }

    private static String unquoted(String part) {
        String closing = part.startsWith("[") ? "]" : "\"";
        return part.endsWith(closing) ? part.substring(1, part.length() - 1).replace(closing + closing, closing) : part;
    }

    boolean isBlank() {
        return text.isBlank() || text.startsWith("--");
    }

    boolean isName() {
        return !path.isEmpty();
    }

    /** Whether it is one word without quotes. */
    boolean isWord() {
        return path.size() == 1 && path.get(0).equals(text);
    }

    String last() {
        return path.get(path.size() - 1);
    }
}
