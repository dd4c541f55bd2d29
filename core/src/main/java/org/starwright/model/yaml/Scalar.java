package org.starwright.model.yaml;

import org.starwright.error.Position;

/**
 * A single value.
 *
 * @param shown the text that may be printed or stored: it has {@code ${env:NAME}} in place of that variable's value
 */
public record Scalar(String text, String shown, Style style, Position position) implements Node {
    /** How the value was written. */
    public enum Style {
        PLAIN,
        QUOTED,
        NULL
    }

    public Scalar(String text, Style style, Position position) {
        this(text, text, style, position);
    }

    @Override
    public boolean isNull() {
        return style == Style.NULL;
    }

    /** Whether some of the text came from the process's environment, so that it must not be written anywhere. */
    public boolean isSecret() {
        return !text.equals(shown);
    }

    @Override
    public String toString() {
        return shown;
    }
}
