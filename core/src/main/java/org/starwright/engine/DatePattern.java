package org.starwright.engine;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One way to spell a Java date pattern, as the fields of {@code strptime}.
 *
 * @param pieces in order; literal text has a format without a field
 */
public record DatePattern(List<Piece> pieces) {
    private static final Pattern TOKEN = Pattern.compile("'(?:[^']|'')*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
    private static final Pattern OPTIONAL = Pattern.compile("\\[([^\\[\\]]*)]");
    private static final Pattern ADJOINING_NUMBERS = Pattern.compile("%[YymdHIMS]%[YymdHIMS]");
    private static final int MOST_OPTIONAL_SECTIONS = 5;

    /** A piece of a pattern as {@code strptime} spells it, and the regular expression for its text. */
    public record Piece(String format, String shape) {}

    /**
     * The pattern with and without each of its optional sections, fullest first.
     *
     * @throws IllegalArgumentException if the engines cannot follow it
     */
    public static List<DatePattern> alternatives(String pattern) {
        if (pattern.chars().filter(character -> character == '[').count() > MOST_OPTIONAL_SECTIONS) {
            throw new IllegalArgumentException("it has more than " + MOST_OPTIONAL_SECTIONS + " optional sections");
        }
        Matcher optional = OPTIONAL.matcher(pattern);
        if (optional.find()) {
            return Stream.of("$1", "")
                    .flatMap(section -> alternatives(optional.replaceFirst(section)).stream())
                    .toList();
        }
        DatePattern plain = new DatePattern(TOKEN.matcher(pattern)
                .results()
                .map(token -> piece(token.group()))
                .toList());
        String format = plain.format();
        if (!format.matches("(?s).*%[a-zA-Z].*")) {
            throw new IllegalArgumentException("it has no field of a date or time");
        }
        if (format.contains("%I") && !format.contains("%p")) {
            throw new IllegalArgumentException("'h' counts the hours to 12, and needs 'a' for AM and PM");
        }
        return List.of(plain);
    }

    public String format() {
        return pieces.stream().map(Piece::format).collect(Collectors.joining());
    }

    /** The regular expression for the whole text, made of what the function gives for each piece. */
    public String shape(Function<Piece, String> spelling) {
        String shape = pieces.stream().map(spelling).collect(Collectors.joining());
        return ADJOINING_NUMBERS.matcher(format()).find() ? shape.replace("{1,2}", "{2}") : shape;
    }

    private static Piece piece(String token) {
        int length = token.length();
        return switch (token.charAt(0)) {
            case '\'' ->
                literal(length <= 2 ? "'" : token.substring(1, length - 1).replace("''", "'"));
            case 'y', 'u' -> length == 2 ? new Piece("%y", "\\d{2}") : new Piece("%Y", "\\d{4}");
            case 'M', 'L' -> length <= 2 ? number("%m") : word(length == 3 ? "%b" : "%B");
            case 'd' -> number("%d");
            case 'D' -> new Piece("%j", "\\d{1,3}");
            case 'E' -> word(length <= 3 ? "%a" : "%A");
            case 'H' -> number("%H");
            case 'h' -> number("%I");
            case 'a' -> word("%p");
            case 'm' -> number("%M");
            case 's' -> number("%S");
            case 'S' -> new Piece("%f", "\\d+");
            case 'X', 'x', 'Z', 'z' -> new Piece("%z", "(?:Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)");
            default -> {
                if (token.matches("[A-Za-z]+")) {
                    throw new IllegalArgumentException("'" + token + "' is not supported");
                }
                yield literal(token);
            }
        };
    }

    private static Piece number(String format) {
        return new Piece(format, "\\d{1,2}");
    }

    private static Piece word(String format) {
        return new Piece(format, "[a-z]+");
    }

    private static Piece literal(String text) {
        return new Piece(text.replace("%", "%%"), text.replaceAll("\\p{Punct}", "\\\\$0"));
    }
}
