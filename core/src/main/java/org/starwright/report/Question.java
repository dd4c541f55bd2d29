package org.starwright.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to ask of a semantic model. Names are spelt as on the command line.
 *
 * @param by the attributes to group by, such as {@code customer.city}
 * @param measures empty for all that are not hidden
 * @param where SQL conditions on rows, over attributes and the model's columns
 * @param having SQL conditions on measures
 * @param order names of {@code by} or of measures, each perhaps followed by {@code desc}
 */
public record Question(
        String model,
        List<String> by,
        List<String> measures,
        List<String> where,
        List<String> having,
        List<String> order,
        @Nullable Long limit) {

    public static Question of(String model, List<String> by, List<String> measures) {
        return new Question(model, by, measures, List.of(), List.of(), List.of(), null);
    }
}
