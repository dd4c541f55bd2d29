package org.starwright.report;

import java.nio.file.Path;
import java.util.List;

/**
 * What {@code init} wrote.
 *
 * @param warnings the files passed over, and what the user should check or declare
 */
public record InitReport(Path model, List<Decision> decisions, List<String> warnings) {
    /** An object, and in sentences what it is and why. */
    public record Decision(String object, List<String> reasons) {}
}
