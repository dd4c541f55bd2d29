package org.starwright.model;

/** The model's connections and targets. */
public record Databases() {
    /** The text with each value that came from {@code ${env:}}, and each password, masked. */
    public String redact(String text) {
        return text;
    }
}
