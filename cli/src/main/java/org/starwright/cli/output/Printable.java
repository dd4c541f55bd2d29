package org.starwright.cli.output;

import java.util.HexFormat;
import java.util.stream.Collectors;

/** Keeps data from commanding the terminal that shows it. */
final class Printable {
    private Printable() {}

    /** Spells out every control character, line breaks too. */
    static String line(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            switch (character) {
                case '\n' -> safe.append("\\n");
                case '\r' -> safe.append("\\r");
                case '\t' -> safe.append("\\t");
                default -> {
                    if (isControl(character)) {
                        safe.append("\\u").append(HexFormat.of().toHexDigits(character));
                    } else {
                        safe.append(character);
                    }
                }
            }
        }
        return safe.toString();
    }

    /** Keeps the line breaks. */
    static String lines(String text) {
        return text.lines().map(Printable::line).collect(Collectors.joining("\n"));
    }

    /** How many cells of a terminal the text takes. */
    static int width(String text) {
        int width = 0;
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            width += width(text.codePointAt(index));
        }
        return width;
    }

    private static int width(int point) {
        if (point < 0x300) {
            return 1;
        }
        if (Character.getType(point) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean eastAsian = (point >= 0x2E80 && point <= 0xD7A3) || (point >= 0xFF01 && point <= 0xFF60);
        boolean emoji = point >= 0x1F300 && point <= 0x1FAFF;
        return eastAsian || emoji || Character.isIdeographic(point) ? 2 : 1;
    }

    /** The marks that reverse the direction of text count, since they make a line show what it does not hold. */
    private static boolean isControl(char character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }
}
