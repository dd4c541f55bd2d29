package org.starwright.studio.diagram;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A box of a diagram.
 *
 * @param style its CSS classes
 * @param link where it leads; null for nowhere
 */
public record Box(
        String title,
        List<String> lines,
        String style,
        @Nullable String link) {
    public static final int PADDING = 10;
    public static final int LINE_HEIGHT = 17;

    private static final int LONGEST_TEXT = 34;
    private static final int LEAST_WIDTH = 110;
    private static final double TITLE_CHARACTER = 8.5;
    private static final double LINE_CHARACTER = 6.4;

    /** Widths come in steps, so that a changed count seldom needs a new layout. */
    private static final int WIDTH_STEP = 10;

    /** A long text loses its middle, since names and paths tend to differ at their ends. */
    public static String shortened(String text) {
        int length = text.codePointCount(0, text.length());
        int half = LONGEST_TEXT / 2;
        return length <= LONGEST_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(0, half)) + "…"
                        + text.substring(text.offsetByCodePoints(0, length - half + 1));
    }

    public int width() {
        double text = Math.max(
                shortened(title).length() * TITLE_CHARACTER,
                lines.stream().mapToInt(line -> shortened(line).length()).max().orElse(0) * LINE_CHARACTER);
        return Math.max(LEAST_WIDTH, (int) Math.ceil(text / WIDTH_STEP) * WIDTH_STEP + 2 * PADDING);
    }

    public int height() {
        return (lines.size() + 1) * LINE_HEIGHT + PADDING + 2;
    }
}
