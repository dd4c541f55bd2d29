package org.starwright.source.part;

import java.util.List;
import java.util.stream.Collectors;

/** What holds for the text of any cell. */
public final class Cells {
    /** The characters that trimming removes: white space, no-break spaces and the invisible ones. */
    public static final String BLANKS = " \t\r\n\u00a0\u2007\u202f\u3000\u200b\ufeff";

    private Cells() {}

    public static String trim(String value) {
        int from = 0;
        int to = value.length();
        while (from < to && isBlank(value.charAt(from))) {
            from++;
        }
        while (to > from && isBlank(value.charAt(to - 1))) {
            to--;
        }
        return value.substring(from, to);
    }

    private static boolean isBlank(char character) {
        return (character <= ' ' || character > '~') && BLANKS.indexOf(character) >= 0;
    }

    /** Whether UTF-8 text may need trimming. It never says no wrongly. */
    public static boolean mayBePadded(byte[] bytes, int from, int to) {
        return to > from && (bytes[from] <= ' ' || bytes[to - 1] <= ' ');
    }

    /** Values as one line of comma-separated text. */
    public static String line(List<String> values) {
        return values.stream()
                .map(value -> value.chars().anyMatch(character -> ",\"\r\n".indexOf(character) >= 0)
                        ? '"' + value.replace("\"", "\"\"") + '"'
                        : value)
                .collect(Collectors.joining(","));
    }
}
